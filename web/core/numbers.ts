/** Writing numbers as the page's locale does. `readNumber` reads them back. */

import { LOCALE } from "./language.ts";
import { toDegrees } from "./math.ts";

/** Digits stay Latin, as in formulas and units. */
export const DECIMAL_MARK = (0.5).toLocaleString(LOCALE, { numberingSystem: "latn" }).includes(",")
  ? ","
  : ".";
export const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** Outside these, zeros are too many to count at a glance. */
const PLAIN_FROM = 1e-4;
const PLAIN_BELOW = 1e7;

/** JavaScript's "-5.97e+24" as "−5.97 × 10²⁴". */
export function typeset(text: string) {
  const [digits, exponent] = text.replace(".", DECIMAL_MARK).replace(/^-/, "−").split(/e\+?/);
  const raised = exponent?.replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return raised ? `${digits}\u00a0×\u00a010${raised}` : digits;
}

/** Round to significant digits, keeping every digit of the whole part. */
export function formatNumber(value: number, digits = 3) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size > 0 && (size < PLAIN_FROM || size >= PLAIN_BELOW))
    return typeset(rounded.toExponential());
  return typeset(String(size >= 10 ** digits ? Math.round(value) : rounded));
}

/** With just so many significant digits, zeros at the end too. */
export function formatDigits(value: number, digits: number) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size >= PLAIN_BELOW || (size > 0 && size < PLAIN_FROM)) return formatNumber(value, digits);
  return typeset(Math.abs(rounded) >= 10 ** digits ? String(rounded) : rounded.toPrecision(digits));
}

export const formatFixed = (value: number, decimals: number) => typeset(value.toFixed(decimals));

export function withUnit(number: string, unit: string) {
  const text = unit === "" || unit.startsWith("°") ? number + unit : `${number}\u00a0${unit}`;
  // On a page from right to left, the unit would else stand before its number.
  return document.dir === "rtl" ? `\u2066${text}\u2069` : text;
}

export const formatQuantity = (value: number, unit: string, digits?: number) =>
  withUnit(formatNumber(value, digits), unit);

export const formatAngle = (radians: number, digits?: number) =>
  formatQuantity(toDegrees(radians), "°", digits);
