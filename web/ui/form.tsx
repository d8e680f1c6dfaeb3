/** A form of texts that are sent together. A refusal shows beside the field that it is about. */

import { useSignal } from "@preact/signals";
import type { ComponentProps, VNode } from "preact";
import { useRef } from "preact/hooks";
import { explain, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { Button } from "./button.tsx";
import { submitting } from "./hooks.ts";
import { Problem } from "./parts.tsx";

export interface FormField {
  /** As in the command, so that a refusal finds it. */
  name: string;
  label: string;

  initial?: string | null;
  rows?: number;
  /** Beside its label, and not under it. */
  inline?: boolean;
  hidden?: boolean;
  input?: ComponentProps<"input">;
}

interface FormProps {
  /** Anything else among them is shown as it is. */
  parts: (FormField | VNode)[];
  action: string;
  kind?: string;
  onSubmit: (texts: Record<string, string>) => Promise<unknown>;
}

/** The lines of a text that hold anything. */
export const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

export function Form({ parts, action, kind, onSubmit }: FormProps) {
  const failure = useSignal<unknown>(null);
  const isBusy = useRef(false);
  const fields = parts.filter((part) => "name" in part);
  const faulty = (error: unknown) =>
    fields.find(({ name }) => error instanceof Refusal && error.field.includes(name));
  const atFault = faulty(failure.value);

  async function submit(form: HTMLFormElement) {
    if (isBusy.current) return; // A double click does it once.
    isBusy.current = true;
    try {
      await onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>);
      failure.value = null;
      form.reset();
    } catch (error) {
      failure.value = error;
      form.querySelector<HTMLElement>(`[name=${faulty(error)?.name}]`)?.focus();
    }
    isBusy.current = false;
  }

  function control(field: FormField) {
    const { name, label, initial, rows, inline, hidden, input } = field;
    const shared = {
      class: "input",
      name,
      defaultValue: initial ?? "",
      "aria-invalid": field === atFault,
    };
    // A refusal that ends in an index is about one line of many.
    const oneLine =
      failure.value instanceof Refusal && typeof failure.value.field.slice(-1)[0] === "number";
    return (
      <div key={name} hidden={hidden}>
        <label class={inline ? "field-row" : "field"}>
          <span>{label}</span>
          {rows ? (
            <textarea {...shared} rows={rows} />
          ) : (
            <input {...({ ...shared, autocomplete: "off", ...input } as ComponentProps<"input">)} />
          )}
        </label>
        {field === atFault && (
          <Problem text={explain(failure.value, { label: oneLine ? t("Each line") : label })} />
        )}
      </div>
    );
  }

  return (
    <form class="stack" onSubmit={submitting(submit)}>
      {parts.map((part) => ("name" in part ? control(part) : part))}
      {failure.value !== null && !atFault && <Problem text={explain(failure.value)} />}
      <Button label={action} kind={kind} submits />
    </form>
  );
}
