/** Writing measured values and their units. */
import { formatNumber } from "../../core/numbers.js";

/** Below this, in any unit shown, a value is the solver's rounding and not a measurement. */
const NOISE = 1e-6;

/** @type {Record<string, string>} */
const RATE_UNITS = { "m/s²": "m/s³", "kg·m/s": "N", "kg·m²/s": "N·m", J: "W" };

/**
 * A value with a steady number of digits, so that a live readout does not twitch.
 * @param {number} value @param {string} unit @param {number} [digits]
 */
export function formatReading(value, unit, digits = 4) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  let text = formatNumber(size < NOISE ? 0 : value, size < 1 ? 2 : digits);
  if (size >= 1e-3 && size < 10 ** (digits - 1)) text = value.toPrecision(digits).replace("-", "−");
  return unit.startsWith("°") ? text + unit : `${text}\u00a0${unit}`;
}

/**
 * The unit of a graph's slope.
 * @param {string} up the unit of the vertical axis
 * @param {string} across the unit of the horizontal axis
 */
export function slopeUnit(up, across) {
  if (up === across) return "";
  if (across === "s") return RATE_UNITS[up] ?? (up.endsWith("/s") ? `${up}²` : `${up}/s`);
  if (up === "N" && across === "m/s²") return "kg";
  return [up, across].map((unit) => (unit.includes("/") ? `(${unit})` : unit)).join("/");
}
