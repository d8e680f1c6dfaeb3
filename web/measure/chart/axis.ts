/** Axes whose marks fall on round numbers of their unit. All values are in SI. */

import { multiples, niceStep } from "../../core/math.ts";
import { formatFixed, formatNumber, typeset } from "../../core/numbers.ts";

export interface Axis {
  min: number;
  max: number;
  /** Between marks. */
  step: number;
  marks: number[];
  /** Of the unit that the marks are written in. */
  size: number;
  /** Its ends and marks are then powers of ten's exponents. */
  isLog?: boolean;
}

/** A spread below this share of the values is rounding noise, and must look like a flat line. */
const FLAT_SHARE = 0.02;
/** The smallest span drawn, as a share of a typical value: a body at rest must not seem to jitter. */
const MIN_SPAN = 1e-3;
/** Marks of more digits than this are written with a power of ten. */
const PLAIN_DIGITS = 6;

const stepFor = (span: number, intervals: number, size: number) =>
  size * niceStep(span / size / Math.max(intervals, 2));

function marked(min: number, max: number, step: number, size: number): Axis {
  return { min, max, step, size, marks: multiples(min, max, step) };
}

/** From exactly `min` to exactly `max`. @param intervals the most that there is room for */
export function exactAxis(min: number, max: number, intervals: number, size = 1) {
  return marked(min, max, stepFor(max - min, intervals, size), size);
}

/**
 * An axis that holds the data with a little air, and zero too unless that would flatten them.
 * @param low the least value; `Infinity` when there are none
 */
export function fittedAxis(
  low: number,
  high: number,
  intervals: number,
  { size, typical } = { size: 1, typical: 1 },
) {
  const greatest = Math.max(Math.abs(low), Math.abs(high));
  if (low > high || greatest < MIN_SPAN * typical)
    return exactAxis(low < 0 ? -size : 0, size, intervals, size);
  const spread = high - low;
  const withZero = spread < FLAT_SHARE * greatest || spread > greatest / 3;
  const min = withZero ? Math.min(low, 0) : low;
  const max = withZero ? Math.max(high, 0) : high;
  const step = stepFor(max - min, intervals, size);
  // Half marks keep the ends steady while data arrive, without wasting much of a small plot.
  const half = step / 2;
  const air = (max - min) * 0.02;
  const bottom = Math.abs(min) < air ? Math.min(min, 0) : Math.floor((min - air) / half) * half;
  const top = Math.abs(max) < air ? Math.max(max, 0) : Math.ceil((max + air) / half) * half;
  return marked(bottom, top, step, size);
}

/** Each is finer than the one before. */
const LOG_LADDERS = [[1], [1, 2, 5], [1, 1.5, 2, 3, 5, 7]];

/** One that holds these positive values. @param low `Infinity` when there are none */
export function logAxis(low: number, high: number, intervals: number): Axis {
  const [least, most] = low > high ? [0, 1] : [Math.log10(low), Math.log10(high)];
  // At least a third of a decade, which always has marks.
  const air = Math.max((most - least) * 0.06, (0.35 - most + least) / 2);
  const [min, max] = [least - air, most + air];
  const fitting = LOG_LADDERS.filter(({ length }) => length * (max - min) <= intervals * 0.8);
  const ladder = fitting.pop() ?? LOG_LADDERS[0];
  const stride = Math.ceil((max - min) / Math.max(intervals / 2, 2));
  const marks = multiples(Math.floor(min), max, ladder.length > 1 ? 1 : stride)
    .flatMap((decade) => ladder.map((digit) => decade + Math.log10(digit)))
    .filter((mark) => mark >= min && mark <= max);
  return { min, max, marks, step: max - min, size: 1, isLog: true };
}

/** The text of a mark, with just the digits that tell it from its neighbours. */
export function markText({ step, size, isLog }: Axis, mark: number) {
  if (isLog) return formatNumber(10 ** mark, 2);
  const shown = Number((mark / size).toPrecision(12));
  const decimals = Math.max(0, -Math.floor(Math.log10(step / size) + 1e-9));
  if (Math.abs(shown) < 10 ** PLAIN_DIGITS && decimals < PLAIN_DIGITS)
    return formatFixed(shown, decimals);
  return shown ? typeset(shown.toExponential()) : "0";
}
