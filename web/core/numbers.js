/** Reading and writing numbers as people do, and a little arithmetic. */

/** Radians. */
export const TURN = 2 * Math.PI;

const MINUS_SIGNS = /[\u2010-\u2015\u2212\ufe63\uff0d]/g;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/**
 * Accepts a decimal comma, a typographic minus, spaces between thousands and an exponent.
 * @param {string} text
 * @returns {number | null} null unless the whole text is one finite number
 */
export function parseNumber(text) {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(MINUS_SIGNS, "-")
    .replace(/(\d)\s(?=\d{3}(\D|$))/g, "$1")
    .replace(/^([+-])\s+/, "$1")
    .replace(",", ".");
  return DECIMAL.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : null;
}

/**
 * Round to significant digits, keeping every digit of the whole part. `parseNumber` reads it back.
 * @param {number} value @param {number} [digits]
 */
export function formatNumber(value, digits = 3) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  // Below this it is rounding noise from the solver, not a measurement.
  if (size < 1e-9) return "0";
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  const text =
    size < 1e-4 || size >= 1e9 ? Number(value.toPrecision(digits)).toExponential() : rounded;
  return String(text).replaceAll("-", "−");
}

/** @param {number} value @param {string} unit @param {number} [digits] */
export function formatQuantity(value, unit, digits) {
  const gap = unit === "" || unit.startsWith("°") ? "" : "\u00a0";
  return formatNumber(value, digits) + gap + unit;
}

/** "1 pupil", "2 pupils". @param {number} count @param {string} one @param {string} [many] */
export const formatCount = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {readonly number[]} point in metres */
export const formatPoint = (point) => `${point.map((v) => formatNumber(v, 4)).join(", ")} m`;

/** @param {readonly number[]} size in metres */
export const formatSize = ([width, height]) =>
  `${formatNumber(width)} × ${formatQuantity(height, "m")}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} radians */
export const toDegrees = (radians) => (radians * 180) / Math.PI;

/** @param {number} degrees */
export const toRadians = (degrees) => (degrees * Math.PI) / 180;

/**
 * The smallest of 1, 2 or 5 times a power of ten that is at least `rough`.
 * @param {number} rough
 */
export function niceStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/** The multiples of `step` between two values. @param {number} low @param {number} high @param {number} step */
export function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.floor(high / step + 1e-6) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}
