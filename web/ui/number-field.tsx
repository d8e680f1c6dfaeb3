/** The number field. It takes the locale's numbers with any fitting unit, and gives SI. */

import type { ComponentChildren } from "preact";
import { clamp } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import { readNumber } from "../core/read-number.ts";
import { type Named, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { conversion, plainUnit } from "../core/units.ts";
import { useEntry } from "./entry.tsx";

const FIELD_DIGITS = 6;
/** Letters. */
const LONG_UNIT = 8;
/** A unit's size has no more, and "36 km/h" must be exactly 10. */
const CONVERTED_DIGITS = 15;

export interface NumberProps extends Named {
  value: number | null;
  /** Gets null only if the field is `optional`, and empty. */
  onCommit: (value: number) => unknown;
  optional?: boolean;
  /** What an empty field means. */
  placeholder?: string;
  /** It is never negative, so that a phone may show its keypad, which has no minus. */
  unsigned?: boolean;
  /** For a value that stays in the page. The server checks its own. */
  range?: [number, number];
  digits?: number;
}

function readQuantity(text: string, props: NumberProps): (number | null)[] {
  const { label, unit = plainUnit(""), optional, range } = props;
  if (optional && text.trim() === "") return [null];
  const typed = readNumber(text);
  if (!typed)
    throw new Error(t("Type a number, such as {example}.", { example: formatNumber(0.5) }));
  const factor = conversion(typed.rest, unit.symbol);
  if (factor === null) {
    const words = { label, typed: typed.rest, unit: unit.symbol };
    throw new Error(
      unit.symbol
        ? t("“{typed}” does not convert to {unit}.", words)
        : t("{label} is a plain number, without “{typed}”.", words),
    );
  }
  const toSi = factor * unit.size;
  const values = typed.values.map((value) =>
    toSi === 1 ? value : Number((value * toSi).toPrecision(CONVERTED_DIGITS)),
  );
  if (range && values.length === 1 && clamp(values[0], ...range) !== values[0]) {
    throw new Refusal("invalid", "", {
      reason: "out_of_range",
      values: { low: range[0], high: range[1] },
    });
  }
  return values;
}

export function useNumberEntry(props: NumberProps) {
  const { label, unit = plainUnit(""), digits = FIELD_DIGITS } = props;
  const entry = useEntry<number | null>({
    ...props,
    onCommit: (value) => props.onCommit(value as number),
    write: (value) => (value === null ? "" : formatNumber(value / unit.size, digits)),
    read: (text) => readQuantity(text, props),
  });
  const input = {
    ...entry.input,
    inputMode: props.unsigned ? "decimal" : undefined,
    spellcheck: false,
    autocapitalize: "off",
    placeholder: props.placeholder,
    "aria-label": unit.symbol ? `${label} (${unit.symbol})` : label,
  } as const;
  return { ...entry, input };
}

/** An input with its unit inside it. */
export function UnitBox({
  symbol = "",
  children,
}: {
  symbol?: string;
  children: ComponentChildren;
}) {
  return (
    <span class="with-unit" style={{ "--unit-length": symbol.length }}>
      {children}
      <span class="unit" aria-hidden="true">
        {symbol}
      </span>
    </span>
  );
}

/** @param children stand beside the label */
export function NumberField({
  children,
  ...props
}: NumberProps & { children?: ComponentChildren }) {
  const { input, problem } = useNumberEntry(props);
  return (
    <div class={(props.unit?.symbol.length ?? 0) > LONG_UNIT ? "field-row long" : "field-row"}>
      <span class="field-name">
        <label for={input.id}>{props.label}</label>
        {children}
      </span>
      <UnitBox symbol={props.unit?.symbol}>
        <input {...input} />
      </UnitBox>
      {problem}
    </div>
  );
}
