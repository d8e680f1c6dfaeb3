/** Modal dialogs. They stand apart from whatever opened them, and start afresh each time. */

import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/text.ts";
import { Button } from "./button.tsx";
import { ICONS } from "./icons.ts";

interface Opened {
  id: number;
  title: string;
  /** Further classes, such as "wide". */
  kind?: string;
  content: (close: () => void) => ComponentChildren;
}

const opened = signal<Opened[]>([]);
let lastId = 0;

/** @returns closes it */
export function openDialog(title: string, content: Opened["content"], kind?: string) {
  const id = ++lastId;
  opened.value = [
    ...opened.peek().filter((other) => other.title !== title),
    { id, title, kind, content },
  ];
  return () => closeDialog(id);
}

function closeDialog(id: number) {
  opened.value = opened.peek().filter((other) => other.id !== id);
}

export function Dialogs() {
  return opened.value.map((dialog) => <Dialog key={dialog.id} {...dialog} />);
}

function Dialog({ id, title, kind = "", content }: Opened) {
  const close = () => closeDialog(id);
  // A stray click beside it must not throw away what was typed into a form.
  const [hasDraft, setHasDraft] = useState(false);
  return (
    <Modal
      class={`dialog ${kind}`}
      aria-label={title}
      closedby={hasDraft ? "closerequest" : "any"}
      onInput={({ target }) => (target as HTMLInputElement).form && setHasDraft(true)}
      onClose={close}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button
          label={t("Close")}
          icon={ICONS.close}
          labelled="never"
          kind="quiet"
          onClick={close}
        />
      </div>
      <div class="dialog-body stack">{content(close)}</div>
    </Modal>
  );
}

/** Open for as long as it is drawn. Before iOS 15.4 it is a plain element that CSS lifts. */
export function Modal(props: ComponentProps<"dialog">) {
  const ref = useRef<HTMLDialogElement>(null);
  const native = "HTMLDialogElement" in window;
  useLayoutEffect(() => {
    const element = ref.current;
    if (!native) return;
    element?.showModal();
    // This gives the focus back.
    return () => element?.close();
  }, []);
  if (native) return <dialog ref={ref} {...props} />;
  return (
    <div class="backdrop">
      <dialog role="dialog" aria-modal="true" {...props} />
    </div>
  );
}
