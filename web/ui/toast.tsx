/** Short messages that leave by themselves. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { explain } from "../core/refusal.ts";

const MOST_AT_ONCE = 3;
const shown = signal<{ text: string; kind: string }[]>([]);

export function toast(text: string, kind: "info" | "error" = "info") {
  const entry = { text, kind };
  shown.value = [...shown.peek().filter((other) => other.text !== text), entry].slice(
    -MOST_AT_ONCE,
  );
  const readingTime = 2500 + 60 * text.length;
  setTimeout(() => {
    shown.value = shown.value.filter((other) => other !== entry);
  }, readingTime);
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
      {shown.value.map(({ text, kind }) => (
        <p key={text} class={`toast ${kind}`}>
          {text}
        </p>
      ))}
    </div>
  );
}
