/** What several components need from the browser, or from a slow server. */

import { useSignal } from "@preact/signals";
import type { RefObject, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/text.ts";

/** A change is answered first, and described with the next frame: two a second at the least. */
export const DESCRIBED_WITHIN_MS = 600;

/**
 * A value, or the one just chosen until the server has had its say. So other news does not flick
 * a control back while its own command is on the way. The change rejects if `commit` does.
 */
export function usePending<Value>(value: Value, commit: (value: Value) => unknown) {
  const pending = useSignal<{ value: Value; answered?: boolean } | null>(null);
  useLayoutEffect(() => {
    if (pending.value?.answered) pending.value = null;
  }, [value]);

  async function change(chosen: Value) {
    const mine = { value: chosen, answered: false };
    const forget = () => {
      if (pending.value === mine) pending.value = null;
    };
    pending.value = mine;
    try {
      const outcome = commit(chosen);
      if (!(outcome instanceof Promise)) return forget();
      await outcome;
      mine.answered = true;
      setTimeout(forget, DESCRIBED_WITHIN_MS);
    } catch (error) {
      forget();
      throw error;
    }
  }
  return [pending.value ? pending.value.value : value, change] as const;
}

/** When a drawing takes away or disables what had the focus within an element, `heir` gets it. */
export function useFocusHeir<Within extends HTMLElement>(
  heir: (within: Within | null) => HTMLElement | null | undefined,
) {
  const ref = useRef<Within>(null);
  const before = document.activeElement;
  const hadFocus = ref.current?.contains(before);
  useLayoutEffect(() => {
    const lost = !before?.isConnected || before.matches(":disabled");
    if (hadFocus && lost) heir(ref.current)?.focus();
  });
  return ref;
}

/** The size of an element, in CSS pixels. */
export function useSize(ref: RefObject<Element | null>) {
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current as Element;
    const measure = () => {
      size.value = { width: element.clientWidth, height: element.clientHeight };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return size.value;
}

/** Listen to the whole window while the component is there. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

export function useTitle(title: string | null) {
  useLayoutEffect(() => {
    if (title) document.title = t("{title} · Gustlab", { title });
  }, [title]);
}

/** For a form's `onSubmit`. */
export const submitting =
  (run: (form: HTMLFormElement) => unknown) => (event: TargetedEvent<HTMLFormElement>) => {
    event.preventDefault();
    run(event.currentTarget);
  };

/** A button and what it opens, both inside `whole`. A press or the focus elsewhere closes it. */
export function usePopup() {
  const [open, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const closeIfOutside = ({ target }: Event) =>
    whole.current?.contains(target as Node) || setOpen(false);
  useWindowEvent("pointerdown", closeIfOutside);
  useWindowEvent("focusin", closeIfOutside);

  function dismiss() {
    setOpen(false);
    button.current?.focus();
  }

  return { open, toggle: () => setOpen(!open), dismiss, whole, button };
}
