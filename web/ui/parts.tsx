/** Small things that panels are made of. */

import type { ComponentChildren, Ref } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Connection } from "../room/connection.ts";
import { Segmented } from "./choices.tsx";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h3 class="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

/** Several pages in one place, under a row of buttons. Each keeps what was typed in it. */
export function Tabs({
  label,
  pages,
}: {
  label: string;
  pages: Record<string, ComponentChildren>;
}) {
  const [open, setOpen] = useState(0);
  return (
    <div class="stack">
      <Segmented
        label={label}
        value={open}
        onChange={setOpen}
        options={Object.keys(pages).map((name, index) => [index, name])}
      />
      {Object.entries(pages).map(([name, page], index) => (
        <div key={name} hidden={index !== open}>
          {page}
        </div>
      ))}
    </div>
  );
}

/** A number with its unit, such as "20 N/m". Long runs are left free to wrap. */
const QUANTITY = /(\d[\d.,]{0,12} (?:kg|[mNsJ])\b[/·a-z²³]{0,6})/;

/** Running text, with no line break inside a quantity. */
export function Prose({ text }: { text: string }) {
  return text.split(QUANTITY).map((part, index) =>
    index % 2 ? (
      <span key={index} class="unbroken">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

export const Swatch = ({ color }: { color: string }) => (
  <span class="swatch" style={{ "--swatch": color }} />
);

/** Empty until there is something wrong to tell. */
export const Problem = ({ text, id }: { text: string; id?: string }) => (
  <p class="field-error" role="alert" id={id}>
    {text}
  </p>
);

/** Opens the browser's picker for a scene file when `ref` is clicked. */
export function ScenePicker({
  ref,
  onPick,
}: {
  ref: Ref<HTMLInputElement>;
  onPick(file: File): void;
}) {
  return (
    <input
      type="file"
      accept=".json,.txt,application/json"
      hidden
      ref={ref}
      onChange={({ currentTarget: input }) => {
        const [file] = input.files ?? [];
        // Lets the same file be picked again once it is mended.
        input.value = "";
        if (file) onPick(file);
      }}
    />
  );
}

/** The state of the connection, in a word. */
export function StatusBadge({ connection: { status } }: { connection: Connection }) {
  const words = {
    connecting: t("Connecting…"),
    live: t("Live"),
    reconnecting: t("Reconnecting…"),
    closed: t("Disconnected"),
  };
  return (
    <span class="status" role="status" data-status={status}>
      <span>{words[status]}</span>
    </span>
  );
}
