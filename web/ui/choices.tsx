/** Controls that choose. Where `onChange` gives a promise, a refusal shows and the choice goes back. */

import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { decimalComma } from "../core/files.ts";
import { t } from "../core/text.ts";
import { Button } from "./button.tsx";
import { usePending } from "./hooks.ts";
import { toastError } from "./toast.tsx";

interface ToggleProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

function Toggle({ kind, label, checked, onChange }: ToggleProps & { kind: "switch" | "check" }) {
  const [shown, change] = usePending(checked, onChange);
  return (
    <label class={kind}>
      <input
        type="checkbox"
        role={kind === "switch" ? "switch" : undefined}
        checked={shown}
        onChange={({ currentTarget }) => change(currentTarget.checked).catch(toastError)}
      />
      <span>{label}</span>
    </label>
  );
}

export const Switch = (props: ToggleProps) => <Toggle kind="switch" {...props} />;
export const Checkbox = (props: ToggleProps) => <Toggle kind="check" {...props} />;

/** For a control that is a signal's and nobody else's. */
export const setter =
  <Value,>(target: Signal<Value>) =>
  (value: Value) => {
    target.value = value;
  };

export const DecimalCommaBox = () => (
  <Checkbox
    label={t("Decimal comma in CSV (0,5)")}
    checked={decimalComma.value}
    onChange={setter(decimalComma)}
  />
);

interface ChoiceProps<Value> {
  label: string;
  /** Values, which are compared as JSON, and their names. */
  options: (readonly [Value, string])[];
  value: Value | undefined;
  onChange: (value: Value) => unknown;
}

function useChoice<Value>({ value, onChange }: ChoiceProps<Value>) {
  const [shown, change] = usePending(JSON.stringify(value), (key) => onChange(JSON.parse(key)));
  return [shown, (key: string) => change(key).catch(toastError)] as const;
}

export function Select<Value>(props: ChoiceProps<Value> & { kind?: string; required?: boolean }) {
  const [shown, change] = useChoice(props);
  const byPointer = useRef(false);
  return (
    <select
      class={`input ${props.kind ?? ""}`}
      aria-label={props.label}
      value={shown ?? ""}
      onPointerDown={() => {
        byPointer.current = true;
      }}
      onKeyUp={() => {
        byPointer.current = false;
      }}
      onChange={({ currentTarget }) => {
        change(currentTarget.value);
        // A list keeps every key for itself, and Space should play next.
        if (byPointer.current) currentTarget.blur();
      }}
    >
      {props.options.map(([value, name]) => (
        <option key={JSON.stringify(value)} value={JSON.stringify(value)}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A list beside its label, or with `stacked` under it. */
export function SelectField<Value>(props: ChoiceProps<Value> & { stacked?: boolean }) {
  return (
    <div class={props.stacked ? "field" : "field-row"}>
      <span>{props.label}</span>
      <Select {...props} />
    </div>
  );
}

/** A few choices side by side. */
export function Segmented<Value>(props: ChoiceProps<Value>) {
  const [shown, change] = useChoice(props);
  return (
    <div class="segmented" role="group" aria-label={props.label}>
      {props.options.map(([value, name]) => {
        const key = JSON.stringify(value);
        return (
          <Button key={key} label={name} pressed={key === shown} onClick={() => change(key)} />
        );
      })}
    </div>
  );
}
