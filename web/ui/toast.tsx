/** Short messages that leave by themselves. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { explain } from "../core/refusal.ts";
import { Button } from "./button.tsx";

const MOST_AT_ONCE = 3;
/** Time to make up one's mind, and to reach the button. */
const ACTION_MS = 6000;

type Action = { label: string; run: () => void };
const shown = signal<{ text: string; kind: string; action?: Action }[]>([]);

function dismiss(entry: object) {
  shown.value = shown.value.filter((other) => other !== entry);
}

export function toast(text: string, kind: "info" | "error" = "info", action?: Action) {
  const entry = { text, kind, action };
  shown.value = [...shown.peek().filter((other) => other.text !== text), entry].slice(
    -MOST_AT_ONCE,
  );
  const readingTime = 2500 + 60 * text.length;
  setTimeout(() => dismiss(entry), readingTime + (action ? ACTION_MS : 0));
}

export const toastError = (error: unknown) => toast(explain(error), "error");

export function Toasts() {
  const shelf = useRef<HTMLDivElement>(null);
  // Showing it again lifts it over any dialog that opened since.
  useLayoutEffect(() => {
    shelf.current?.togglePopover?.(false);
    shelf.current?.togglePopover?.(true);
  });
  return (
    <div class="toasts" popover="manual" aria-live="polite" ref={shelf}>
      {shown.value.map((entry) => (
        <p key={entry.text} class={`toast ${entry.kind}`}>
          {entry.text}
          {entry.action && (
            <Button
              label={entry.action.label}
              kind="small"
              onClick={() => {
                dismiss(entry);
                entry.action?.run();
              }}
            />
          )}
        </p>
      ))}
    </div>
  );
}
