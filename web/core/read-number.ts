/**
 * Reading a number as people type it. @internationalized/number would take an English "0,5" for 5.
 */

import { DECIMAL_MARK, SUPERSCRIPTS } from "./numbers.ts";

/** What a text may mean: one value, or two where only its writer knows. And what follows it. */
export interface Typed {
  values: number[];
  rest: string;
}

const DIGIT = /\p{Nd}/u;
const DIRECTION_MARKS = /[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g;
const MINUS_SIGNS = /[\u2010-\u2015\u2212]/g;
/** Spaces, the Swiss apostrophe and the Arabic mark never stand for a decimal point. */
const THOUSANDS_ONLY = /(\d)[\s'’٬](?=\d{3}(?!\d))/g;
const NUMBER = /^([+-]?)\s*([\d.,٫]*\d[.,٫]?)(?:e([+-]?\d+)|\s*[x×*·⋅]\s*10\^\(?([+-]?\d+)\)?)?/i;
/** In threes, or as in India in twos before the last three. */
const GROUPED = /^[1-9]\d{0,2}((_\d{3})+|(_\d{2})+_\d{3})$/;

/** Every script's digits come in runs of ten from its zero. */
function latinDigit(digit: string) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** With Latin digits, a plain minus, and powers after a ^. */
export function plainSigns(text: string) {
  return text
    .replace(new RegExp(`[⁺⁻]?[${SUPERSCRIPTS}]+`, "g"), "^$&")
    .replaceAll("º", "°")
    .normalize("NFKC")
    .replace(DIRECTION_MARKS, "")
    .replace(MINUS_SIGNS, "-")
    .replaceAll("،", ",")
    .replace(/\p{Nd}/gu, latinDigit)
    .trim();
}

/** The ways to read digits with marks between them, as JavaScript writes them. */
function readings(digits: string, decimalMark: string) {
  const parts = digits.split(/[.,٫]/);
  const marks: string[] = digits.match(/[.,٫]/g) ?? [];
  const last = marks[marks.length - 1];
  const grouped = (groups: string[]) => GROUPED.test(groups.join("_"));
  if (marks.length === 0) return [digits];
  if (marks.length === 1) {
    const certain = last === decimalMark || last === "٫" || !grouped(parts);
    return certain ? [parts.join(".")] : [parts.join(""), parts.join(".")];
  }
  if (new Set(marks.slice(0, -1)).size > 1 || marks[0] === "٫") return [];
  if (marks[0] === last) return grouped(parts) ? [parts.join("")] : [];
  const fraction = parts.pop();
  return grouped(parts) ? [`${parts.join("")}.${fraction}`] : [];
}

/** @returns null unless the text starts with a finite number */
export function readNumber(text: string, decimalMark: string = DECIMAL_MARK): Typed | null {
  const spaced = plainSigns(text).replace(/^([+-]?)\s*10\^/, "$11×10^");
  const plain = spaced.replace(THOUSANDS_ONLY, "$1");
  const [whole, sign, digits, exponent, power] = NUMBER.exec(plain) ?? [];
  if (!whole) return null;
  const rest = plain.slice(whole.length).trim();
  const values = readings(digits, decimalMark).map((number) =>
    Number(`${sign}${number}e${exponent ?? power ?? 0}`),
  );
  const sound = values.length > 0 && values.every(Number.isFinite) && !/^[\d.,+-]/.test(rest);
  return sound ? { values, rest } : null;
}
