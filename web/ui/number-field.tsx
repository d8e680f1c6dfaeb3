/** The number field. It takes the locale's numbers with any fitting unit, and gives SI. */

import type { ComponentChildren } from "preact";
import { clamp } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import { readNumber } from "../core/read-number.ts";
import { type Named, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { conversion, measureOf, plainUnit } from "../core/units.ts";
import { Icon } from "./button.tsx";
import { useEntry } from "./entry.tsx";
import { ICONS } from "./icons.ts";
import { toastError } from "./toast.tsx";

const SIGNS = /[=*/^(×·÷√π²³]|\bpi\b|[\d\p{L}]\s*[-+−]\s*[\d.\p{L}]/u;
const FIELD_DIGITS = 6;
/** Letters. */
const LONG_UNIT = 8;
/** A unit's size has no more, and "36 km/h" must be exactly 10. */
const CONVERTED_DIGITS = 15;

/** How a field of the scene follows its parameters. Formulas are in the unit that it shows. */
export interface FieldFormula {
  text: string | null;
  /** Its value is for pupils to find, and so is kept off the teacher's screen too. */
  hidden: boolean;
  /** This person may make no formula. */
  locked: boolean;
  hasName(text: string): boolean;
  commit(text: string): Promise<unknown>;
  /** Take a typed number, or give null to leave that to the field's own `onCommit`. */
  release(value: number, changes: boolean): Promise<unknown> | null;
  makeSlider(label: string, value: number): Promise<unknown>;
}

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
  formula?: FieldFormula;
}

export function readQuantity(
  text: string,
  props: Pick<NumberProps, "label" | "unit" | "optional" | "range">,
): (number | null)[] {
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

/** Anything that is no number with a unit, and has a sign or a parameter. Or "=" says so. */
function isFormula(text: string, { formula, unit }: NumberProps) {
  if (!formula || formula.locked) return false;
  const typed = readNumber(text);
  const isNumber =
    typed &&
    (conversion(typed.rest, unit?.symbol ?? "") !== null ||
      (/^\p{L}/u.test(typed.rest) && measureOf(typed.rest)));
  return !isNumber && (SIGNS.test(text) || formula.hasName(text));
}

export function useNumberEntry(props: NumberProps) {
  const { label, unit = plainUnit(""), digits = FIELD_DIGITS, formula } = props;
  const write = (value: number | string | null) =>
    typeof value === "number" ? formatNumber(value / unit.size, digits) : (value ?? "");
  function onCommit(value: number | string | null) {
    if (typeof value === "string") return formula?.commit(value);
    const released = value !== null && formula?.release(value, value !== props.value);
    return released || props.onCommit(value as number);
  }
  const entry = useEntry<number | string | null>({
    ...props,
    value: formula?.hidden ? null : props.value,
    onCommit,
    write,
    read: (text) =>
      isFormula(text, props) ? [text.replace(/^[\s=]*/, "").trim()] : readQuantity(text, props),
  });
  const input = {
    ...entry.input,
    // A formula needs letters.
    inputMode: props.unsigned && !formula?.text ? "decimal" : undefined,
    spellcheck: false,
    autocapitalize: "off",
    placeholder: formula?.hidden ? t("hidden") : props.placeholder,
    disabled: formula?.hidden && formula.locked,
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
  const { input, problem, type } = useNumberEntry(props);
  const { label, formula, value, unit } = props;
  const canSlide = formula && !formula.text && !formula.hidden && !formula.locked;
  // An empty field has no number to start from, and zero would end a life or a rod.
  const slide = () => formula?.makeSlider(label, value ?? unit?.size ?? 1).catch(toastError);
  function onKeyDown(event: KeyboardEvent) {
    if (canSlide && event.altKey && event.key === "Enter") slide();
    else input.onKeyDown(event);
  }
  return (
    <div class={(props.unit?.symbol.length ?? 0) > LONG_UNIT ? "field-row long" : "field-row"}>
      <span class="field-name">
        <label for={input.id} id={`${input.id}-name`}>
          {props.label}
        </label>
        {children}
        {canSlide && (
          <button
            type="button"
            class="button quiet small icon-only"
            title={t("Make a slider (Alt+Enter)")}
            aria-label={t("Make a slider")}
            aria-describedby={`${input.id}-name`}
            // Tab goes from value to value.
            tabIndex={-1}
            onClick={slide}
          >
            <Icon path={ICONS.slider} />
          </button>
        )}
      </span>
      <UnitBox symbol={props.unit?.symbol}>
        <input {...input} onKeyDown={onKeyDown} />
      </UnitBox>
      {formula?.text && (
        <button
          type="button"
          class="field-formula"
          dir="ltr"
          title={formula.text}
          disabled={formula.locked}
          onClick={() => {
            type(`= ${formula.text}`);
            input.ref.current?.focus();
          }}
        >
          {`= ${formula.text}`}
        </button>
      )}
      {problem}
    </div>
  );
}
