/** Controls for one place in a draft. Their limits come from the schema. */

import { createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { hasFigures } from "../core/figures.ts";
import { type Path, valueAt } from "../core/nested.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Unit } from "../core/units.ts";
import { faultOf } from "../lesson/faults.ts";
import { Checkbox, SelectField } from "../ui/choices.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { RichText } from "../ui/rich-text.tsx";
import { same } from "./document.ts";
import type { Draft } from "./draft.ts";

export const Editing = createContext(null as unknown as Draft);

export function useField<Value>(path: Path) {
  const draft = useContext(Editing);
  const value = valueAt(draft.doc, path) as Value;
  return { draft, value, rules: draft.rules(path), set: (next: unknown) => draft.set(path, next) };
}

interface FieldProps {
  path: Path;
  label: string;
}

interface TextProps extends FieldProps {
  hint?: string;
  /** It grows from so many. With none it is one line. */
  rows?: number;
  /** The label is for a screen reader alone. */
  bare?: boolean;
  isCode?: boolean;
}

/** Characters in a line of a wide dialog. */
const LINE = 70;

/** What is too long is kept, and marked: a pasted text must not lose its end unseen. */
export function Text({ path, label, hint, rows, bare, isCode }: TextProps) {
  const { draft, value, rules } = useField<string | null>(path);
  const id = useId();
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const text = value === valueAt(draft.saved, path) ? ofLesson(value ?? "") : (value ?? "");
  const [count, most] = [[...text.trim()].length, rules.maxLength];
  const refused = same(draft.failure?.path, path) ? draft.failure : null;
  const isOver = most !== undefined && count > most;
  useLayoutEffect(() => {
    if (refused) ref.current?.focus();
  }, [refused]);
  const shared = {
    id,
    ref,
    class: isCode ? "input code" : "input",
    value: text,
    spellcheck: !isCode,
    autocomplete: "off",
    "aria-invalid": isOver || refused !== null,
    "aria-describedby": `${id}-about ${id}-count`,
    onInput: () => draft.set(path, ref.current?.value, { typing: true }),
  } as const;
  const lines = text.split("\n").reduce((sum, line) => sum + Math.ceil(line.length / LINE || 1), 0);
  return (
    <div class="author-text">
      <label for={id} class={bare ? "visually-hidden" : undefined}>
        {label}
      </label>
      {rows ? (
        <textarea {...shared} rows={Math.max(rows, lines)} />
      ) : (
        <input {...shared} autocapitalize={isCode ? "off" : undefined} />
      )}
      <div id={`${id}-about`} class="muted">
        {refused ? <p class="field-error">{faultOf(refused.error, label)}</p> : hint}
        {!isCode && (text.includes("$") || hasFigures(text)) && (
          <p class="author-preview">
            <RichText text={draft.session.room.fill(text)} />
          </p>
        )}
      </div>
      <span id={`${id}-count`} class={isOver ? "field-error number" : "muted number"}>
        {most !== undefined && t("{count} of {most}", { count, most })}
      </span>
    </div>
  );
}

/** @param names those that it may use */
export const Formula = ({ names, ...props }: FieldProps & { names: string[] }) => (
  <Text
    {...props}
    isCode
    hint={
      names.length > 0
        ? t("It can use {names}, as in {example}.", {
            names: names.join(", "),
            example: `2*sqrt(${names[0]})`,
          })
        : undefined
    }
  />
);

export function Amount({ path, label, unit }: FieldProps & { unit?: Unit }) {
  const { value, rules, set } = useField<number>(path);
  const { exclusiveMinimum, minimum = exclusiveMinimum, maximum } = rules;
  return (
    <NumberField
      label={label}
      unit={unit}
      value={value}
      unsigned
      range={[minimum ?? -Infinity, maximum ?? Infinity]}
      onCommit={(typed) => set(rules.type === "integer" ? Math.round(typed) : typed)}
    />
  );
}

export function Tick({ path, label }: FieldProps) {
  const { value, set } = useField<boolean | undefined>(path);
  return <Checkbox label={label} checked={value ?? false} onChange={set} />;
}

type Options = (readonly [string | null, string])[];

/** A value that is none of the options is shown as it is, and not as the first. */
export function Pick({ path, label, options }: FieldProps & { options: Options }) {
  const { value = null, set } = useField<string | null>(path);
  const stray: Options = options.some(([one]) => one === value) ? [] : [[value, value ?? ""]];
  return (
    <SelectField label={label} options={[...stray, ...options]} value={value} onChange={set} />
  );
}

/** Each option is in the list, or out of it. @param unset the list that null stands for */
export function Ticks(props: FieldProps & { options: [string, string][]; unset?: string[] }) {
  const { value, set } = useField<string[] | null>(props.path);
  const chosen = value ?? props.unset ?? [];
  const strays = chosen.filter((name) => !props.options.some(([one]) => one === name));
  return (
    <div class="author-ticks" role="group" aria-label={props.label}>
      <span>{props.label}</span>
      {[...props.options, ...strays.map((name) => [name, name])].map(([name, label]) => (
        <Checkbox
          key={name}
          label={label}
          checked={chosen.includes(name)}
          onChange={(on) => set(on ? [...chosen, name] : chosen.filter((one) => one !== name))}
        />
      ))}
    </div>
  );
}
