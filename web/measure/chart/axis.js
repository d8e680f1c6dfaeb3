/** Linear axes whose marks fall on round numbers. */
import { multiples, niceStep } from "../../core/numbers.js";

/**
 * @typedef {object} Axis
 * @property {number} min
 * @property {number} max
 * @property {number} step Distance between marks.
 * @property {number[]} marks
 */

/** A spread below this share of the values is rounding noise, and must look like a flat line. */
const FLAT_SHARE = 0.02;
/** The smallest span drawn, in any SI unit: a body at rest must not seem to jitter. */
const MIN_SPAN = 1e-3;

/**
 * An axis from exactly `min` to exactly `max`.
 * @param {number} min
 * @param {number} max Greater than `min`.
 * @param {number} intervals The most that there is room for.
 * @returns {Axis}
 */
export function exactAxis(min, max, intervals) {
  return marked(min, max, niceStep((max - min) / Math.max(intervals, 2)));
}

/** @param {number} min @param {number} max @param {number} step @returns {Axis} */
function marked(min, max, step) {
  return { min, max, step, marks: multiples(min, max, step) };
}

/**
 * An axis that holds the data with a little air, and zero too unless that would flatten them.
 * @param {number} low The least value; `Infinity` when there are none.
 * @param {number} high The greatest value.
 * @param {number} intervals The most that there is room for.
 * @returns {Axis}
 */
export function fittedAxis(low, high, intervals) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (low > high || size < MIN_SPAN) return exactAxis(low < 0 ? -1 : 0, 1, intervals);
  const spread = high - low;
  const withZero = spread < FLAT_SHARE * size || spread > size / 3;
  const min = withZero ? Math.min(low, 0) : low;
  const max = withZero ? Math.max(high, 0) : high;
  const step = niceStep((max - min) / Math.max(intervals, 2));
  // Half marks keep the ends steady while data arrive, without wasting much of a small plot.
  const half = step / 2;
  const air = (max - min) * 0.02;
  const bottom = Math.abs(min) < air ? Math.min(min, 0) : Math.floor((min - air) / half) * half;
  const top = Math.abs(max) < air ? Math.max(max, 0) : Math.ceil((max + air) / half) * half;
  return marked(bottom, top, step);
}

/**
 * The text of a mark, with just the digits that tell it from its neighbours.
 * @param {Axis} axis
 * @param {number} mark
 */
export function markText(axis, mark) {
  const decimals = Math.max(0, -Math.floor(Math.log10(axis.step) + 1e-9));
  const text = Math.abs(mark) >= 1e6 ? mark.toExponential() : mark.toFixed(decimals);
  return text.replace("e+", "e").replace("-", "−");
}
