/** What every typed field does: Enter or leaving commits it, and Escape takes it back. */

import { useSignal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { withUnit } from "../core/numbers.ts";
import { explain, type Named, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { Button } from "./button.tsx";
import { usePending } from "./hooks.ts";

export interface EntryOptions<Value> extends Named {
  value: Value;
  /** If it gives a promise that rejects, the reason shows under the field. */
  onCommit: (value: Value) => unknown;
  write: (value: Value) => string;
  /** What a text may mean: with two, the user is asked. Throws if it means nothing. */
  read: (text: string) => Value[];
}

/** Select a formula's character, which is counted from 1 after any leading "=". */
function pointAt(input: HTMLInputElement | null, place: number) {
  const at = (/^[\s=]*/.exec(input?.value ?? "")?.[0].length ?? 0) + place;
  if (input === document.activeElement) input?.setSelectionRange(at - 1, at);
}

export function useEntry<Value>(options: EntryOptions<Value>) {
  const { write, read } = options;
  const [value, commit] = usePending(options.value, options.onCommit);
  /** What is being typed, which a live value never overwrites. */
  const draft = useSignal<string | null>(null);
  const trouble = useSignal<{ text: string; choices?: Value[] } | null>(null);
  const ref = useRef<HTMLInputElement>(null);
  const id = useId();
  const text = draft.value ?? write(value);
  const settled = draft.value === null;

  // So that the next key types a new value, or is the page's.
  useLayoutEffect(() => {
    if (settled && document.activeElement === ref.current) ref.current?.select();
  }, [text, settled]);

  function type(typed: string | null) {
    draft.value = typed;
    if (typed === null) trouble.value = null;
  }

  async function submit(meant?: Value[]) {
    const typed = draft.value ?? text;
    try {
      const choices = meant ?? read(typed);
      if (choices.length > 1) {
        trouble.value = { text: t("That can be read in two ways. Which do you mean?"), choices };
        return;
      }
      type(null);
      await commit(choices[0]);
    } catch (error) {
      // The text stays, so that Enter sends it again.
      draft.value ??= typed;
      trouble.value = { text: explain(error, options) };
      const place = error instanceof Refusal ? error.values.place : null;
      if (typeof place === "number") requestAnimationFrame(() => pointAt(ref.current, place));
    }
  }

  const input = {
    ref,
    id,
    class: "input",
    autocomplete: "off",
    value: text,
    "data-settled": settled || undefined,
    "aria-invalid": trouble.value !== null,
    "aria-describedby": trouble.value ? `${id}-problem` : undefined,
    onInput: ({ currentTarget }: TargetedEvent<HTMLInputElement>) => type(currentTarget.value),
    onChange: () => draft.value !== null && submit(),
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") type(null);
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (draft.value !== null) submit();
    },
  };

  const problem = trouble.value && (
    <div class="field-error row" role="alert" id={`${id}-problem`}>
      {trouble.value.text}
      {trouble.value.choices?.map((choice) => (
        <Button
          key={choice}
          label={withUnit(write(choice), options.unit?.symbol ?? "")}
          kind="small"
          onClick={() => {
            ref.current?.focus();
            submit([choice]);
          }}
        />
      ))}
    </div>
  );
  return { input, problem, text, type, submit };
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  onCommit: (text: string) => unknown;
}

export function TextField({ placeholder, ...props }: TextProps) {
  const { input, problem } = useEntry({ ...props, write: String, read: (text) => [text.trim()] });
  return (
    <div class="field-row">
      <label for={input.id}>{props.label}</label>
      <input {...input} placeholder={placeholder} />
      {problem}
    </div>
  );
}
