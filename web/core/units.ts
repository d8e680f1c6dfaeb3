/** Units: reading a typed one, and choosing one that fits. */

import { TURN } from "./math.ts";
import { formatQuantity } from "./numbers.ts";
import { plainSigns } from "./read-number.ts";
import { t } from "./text.ts";

/** A unit as shown, and how many of the SI unit it is. */
export interface Unit {
  symbol: string;
  size: number;
}

/** Size in SI, then the powers of metre, kilogram, second and radian. */
type Measure = number[];

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;
const YEAR = 365.25 * DAY;

const PREFIXES: Record<string, number> = {
  n: 1e-9,
  μ: 1e-6,
  u: 1e-6,
  m: 1e-3,
  c: 1e-2,
  d: 0.1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
};
const METRIC: Record<string, Measure> = {
  m: [1, 1, 0, 0, 0],
  g: [1e-3, 0, 1, 0, 0],
  s: [1, 0, 0, 1, 0],
  rad: [1, 0, 0, 0, 1],
  N: [1, 1, 1, -2, 0],
  J: [1, 2, 1, -2, 0],
  W: [1, 2, 1, -3, 0],
  Pa: [1, -1, 1, -2, 0],
  Hz: [1, 0, 0, -1, 0],
  L: [1e-3, 3, 0, 0, 0],
  l: [1e-3, 3, 0, 0, 0],
};
const OTHERS: [string[], Measure][] = [
  [["sec"], [1, 0, 0, 1, 0]],
  [["min"], [MINUTE, 0, 0, 1, 0]],
  [
    ["h", "hr"],
    [HOUR, 0, 0, 1, 0],
  ],
  [
    ["d", "day", "days", t("days")],
    [DAY, 0, 0, 1, 0],
  ],
  [
    ["yr", "year", "years", t("years")],
    [YEAR, 0, 0, 1, 0],
  ],
  [
    ["°", "deg"],
    [TURN / 360, 0, 0, 0, 1],
  ],
  [["rev"], [TURN, 0, 0, 0, 1]],
  [["rpm"], [TURN / MINUTE, 0, 0, -1, 1]],
  [["t"], [1000, 0, 1, 0, 0]],
  // A phone's keyboard likes to start a word with a capital.
  [
    ["Kg", "KG"],
    [1, 0, 1, 0, 0],
  ],
  [
    ["Km", "KM"],
    [1000, 1, 0, 0, 0],
  ],
  [["Nm"], [1, 2, 1, -2, 0]],
  [["Ns"], [1, 1, 1, -1, 0]],
  [["lb"], [0.45359237, 0, 1, 0, 0]],
  [["in"], [0.0254, 1, 0, 0, 0]],
  [["ft"], [0.3048, 1, 0, 0, 0]],
  [["mph"], [0.44704, 1, 0, -1, 0]],
  [
    ["AU", "au"],
    [149_597_870_700, 1, 0, 0, 0],
  ],
  [["%"], [0.01, 0, 0, 0, 0]],
];
const MEASURES = new Map<string, Measure>([
  ...Object.entries(METRIC).flatMap(([name, [size, ...powers]]) =>
    Object.entries({ "": 1, ...PREFIXES }).map(([prefix, factor]): [string, Measure] => [
      prefix + name,
      [factor * size, ...powers],
    ]),
  ),
  ...OTHERS.flatMap(([names, measure]) => names.map((name): [string, Measure] => [name, measure])),
]);

/** Of a unit such as "km/h", "kg·m/s²" or "m s^-1". All that follows a slash divides. */
export function measureOf(unit: string): Measure | null {
  let total = [1, 0, 0, 0, 0];
  for (const [index, side] of plainSigns(unit).split("/").entries()) {
    // A slash must have something after it.
    for (const factor of side.match(/[^\s·⋅*()]+/g) ?? (index > 0 ? [""] : [])) {
      const [, name, digits = "1"] = /^([^\d^-]+)(?:\^?(-?\d))?$/.exec(factor) ?? [];
      const measure = MEASURES.get(name);
      if (!measure) return null;
      const power = Number(digits) * (index > 0 ? -1 : 1);
      total = total.map((part, i) => (i ? part + power * measure[i] : part * measure[0] ** power));
    }
  }
  return total;
}

/** How many of `wanted` one `typed` is, or null if it measures something else. */
export function conversion(typed: string, wanted: string) {
  // A teacher's question may have any word for its unit.
  if (typed === "" || plainSigns(typed) === plainSigns(wanted)) return 1;
  const [from, to] = [measureOf(typed), measureOf(wanted)];
  return from && to && String(from.slice(1)) === String(to.slice(1)) ? from[0] / to[0] : null;
}

/** Each serves from half of its size on. */
const largest = (ladder: [string, number][], typical: number): Unit => {
  const [symbol, size] = ladder.filter(([, size]) => typical >= size / 2).pop() ?? ladder[0];
  return { symbol, size };
};

/** For lengths of about so many metres. */
export const lengthUnit = (metres: number) =>
  metres >= 2000
    ? { symbol: "km", size: 1000 }
    : largest(
        [
          ["nm", 1e-9],
          ["µm", 1e-6],
          ["mm", 1e-3],
          ["cm", 1e-2],
          ["m", 1],
        ],
        metres,
      );

/** For times of about so many seconds. */
export const timeUnit = (seconds: number) =>
  largest(
    [
      ["ns", 1e-9],
      ["µs", 1e-6],
      ["ms", 1e-3],
      ["s", 1],
      ["min", MINUTE],
      ["h", HOUR],
      [t("days"), DAY],
      [t("years"), YEAR],
    ],
    seconds,
  );

export const plainUnit = (symbol: string): Unit => ({ symbol, size: 1 });

/** @param value in SI */
export const formatIn = (value: number, { symbol, size }: Unit, digits?: number) =>
  formatQuantity(value / size, symbol, digits);
