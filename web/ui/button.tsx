/** Buttons and icons. */

import type { ComponentProps } from "preact";

/** @param path strokes on a 24 by 24 grid */
export function Icon({
  path,
  kind = "",
  style,
}: {
  path: string;
  kind?: string;
  style?: Record<string, string>;
}) {
  return (
    <svg class={`icon ${kind}`} viewBox="0 0 24 24" aria-hidden="true" style={style}>
      <path d={path} />
    </svg>
  );
}

interface ButtonProps
  extends Pick<
    ComponentProps<"button">,
    "onClick" | "disabled" | "title" | "ref" | "aria-label" | "aria-expanded" | "aria-controls"
  > {
  label: string;
  icon?: string;
  /** Further classes, such as "primary" or "quiet small". */
  kind?: string;
  /** When the label is in sight. If never, it is the tooltip and the accessible name. */
  labelled?: "always" | "wide" | "never";
  pressed?: boolean;
  submits?: boolean;
}

export function Button({
  label,
  icon,
  kind = "",
  labelled = "always",
  pressed,
  submits,
  ...rest
}: ButtonProps) {
  const bare = labelled === "never";
  return (
    <button
      type={submits ? "submit" : "button"}
      class={`button ${kind} ${bare ? "icon-only" : ""}`}
      title={bare ? label : undefined}
      aria-label={bare ? label : undefined}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon path={icon} />}
      {!bare && <span class={labelled === "wide" ? "wide-only" : undefined}>{label}</span>}
    </button>
  );
}

/** A small, quiet button with only an icon. */
export const IconButton = (props: ButtonProps) => (
  <Button kind="quiet small" labelled="never" {...props} />
);
