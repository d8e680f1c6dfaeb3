/** How a table's columns and numbers are written. */

import { formatFixed, formatNumber, formatQuantity, typeset, withUnit } from "../core/numbers.ts";
import { Refusal } from "../core/refusal.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Problem, TableColumn, TableRow } from "../generated/protocol.ts";

/** An uncertainty below this share of its value is the solver's error, beyond the five digits shown. */
const EXACT = 1e-5;

export const titleOf = ({ name, label }: TableColumn) => (label && ofLesson(label)) || name;

export const headingOf = (column: TableColumn) =>
  column.unit
    ? t("{name} ({unit})", { name: titleOf(column), unit: column.unit })
    : titleOf(column);

/** What was typed or read keeps its digits. The light gates' timer works some readings out. */
export const digitsOf = ({ measure, formula, reading }: TableColumn) =>
  measure || formula || /\.(speed|acceleration)$/.test(reading ?? "") ? 4 : 7;

export const sourceName = (real: boolean) => (real ? t("Real bench") : t("Simulation"));

export const problemText = (problem: Problem) =>
  Refusal.from({ ...problem, code: "invalid", field: [] }).message;

export const isExact = (value: number, uncertainty: number) =>
  uncertainty <= EXACT * Math.abs(value);

/** The uncertainty gets one digit, or two if it starts with 1 or 2, and the value ends there too. */
export function plusMinus(value: number, uncertainty: number | null | undefined, unit = "") {
  if (!uncertainty || isExact(value, uncertainty)) return withUnit(formatNumber(value, 5), unit);
  const lastPlace = Math.floor(Math.log10(uncertainty / 3) + 1e-9);
  const size = Math.floor(Math.log10(Math.max(Math.abs(value), uncertainty)));
  const power = size < -4 || size > 6 ? size : 0;
  const write = (number: number) => {
    const rounded = Math.round(number / 10 ** lastPlace) * 10 ** (lastPlace - power);
    return formatFixed(rounded + 0, Math.max(0, power - lastPlace));
  };
  const both = `${write(value)}\u00a0±\u00a0${write(uncertainty)}`;
  return withUnit(power ? `(${both})${typeset(`1e${power}`).slice(1)}` : both, unit);
}

/** A name for formulas that is like the wish, and not yet taken. */
export function freeName(wish: string, taken: string[]) {
  const plain =
    wish
      .normalize("NFKC")
      .match(/\p{L}[\p{L}\p{Nd}]*/gu)
      ?.join("_")
      .slice(0, 30) ?? "x";
  // With a tail it cannot be a function's name.
  const stem =
    /^(a?(sin|cos|tan)[h2]?|sqrt|cbrt|exp|ln|log(10)?|abs|round|sign|hypot|min|max|floor|ceil|radians|degrees|pi|π)$/.test(
      plain,
    )
      ? `${plain}_`
      : plain;
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}

type Pair = { vary: TableColumn; find: TableColumn };

export const nameOfExperiment = ({ vary, find }: Pair) =>
  t("{quantities} against {other}", { quantities: titleOf(find), other: titleOf(vary) });

export function pointText({ vary, find }: Pair, { values }: TableRow) {
  const [set, found] = [vary, find].map((column) =>
    formatQuantity(values[column.name] ?? NaN, column.unit, digitsOf(column)),
  );
  return t("{found} at {set}", { found, set });
}
