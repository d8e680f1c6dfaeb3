/** How large and how fast a scene is, and so the units that its numbers are shown in. */

import type { Settings } from "../generated/protocol.ts";
import { toRadians } from "./math.ts";
import { DECIMAL_MARK, formatFixed, formatNumber, typeset, withUnit } from "./numbers.ts";
import {
  conversion,
  formatIn,
  lengthUnit,
  measureOf,
  plainUnit,
  timeUnit,
  type Unit,
} from "./units.ts";

/** Steps in a second of watching at normal speed, whatever time they stand for. */
export const TICKS_PER_SECOND = 60;

/** Below this share of a typical value, a reading is the solver's rounding. */
const NOISE = 1e-6;
/** The solver's tolerances suit everyday scenes down to this mass, in kg. */
const LIGHT = 1e-3;

/** A unit, with a value in SI that is nothing unusual in this scene. */
export interface Gauge extends Unit {
  typical: number;
}

export class Scale {
  #gauges = new Map<string, Gauge>();

  /**
   * @param length the scene's `scale.length`, in metres
   * @param time the seconds that pass in a second of watching
   * @param extent its longer side, in metres
   * @param lightest its least mass
   * @param digits of every reading, where its lesson says so
   * @param tabled the units in which its lesson's table takes measures
   */
  constructor(
    readonly length = 1,
    readonly time = 1,
    readonly extent = 16,
    readonly lightest = 1,
    readonly digits: number | null = null,
    readonly tabled: Unit[] = [],
  ) {}

  seconds(tick: number) {
    return (tick * this.time) / TICKS_PER_SECOND;
  }

  ticks(seconds: number) {
    return (seconds * TICKS_PER_SECOND) / this.time;
  }

  /** One for the whole scene, so that a value never changes its unit while it is read. */
  gauge(si: string) {
    const gauge = this.#gauges.get(si) ?? { ...this.#unit(si), typical: this.#typical(si) };
    this.#gauges.set(si, gauge);
    return gauge;
  }

  format(value: number, si: string, digits?: number) {
    return formatIn(value, this.gauge(si), digits);
  }

  formatPoint(point: readonly number[]) {
    const { symbol, size } = this.gauge("m");
    const parts = point.map((metres) => formatNumber(this.denoised(metres, "m") / size, 4));
    return withUnit(parts.join(DECIMAL_MARK === "," ? "; " : ", "), symbol);
  }

  formatSize([width, height]: readonly number[]) {
    return `${formatNumber(width / this.gauge("m").size)} × ${this.format(height, "m")}`;
  }

  /** A measured value with a steady number of digits, so that a live readout does not twitch. */
  reading(value: number, si: string, usual = 4, mayBeNoise = true) {
    const digits = this.digits ?? usual;
    if (!Number.isFinite(value)) return "–";
    const { symbol, size } = this.gauge(si);
    const shown = (mayBeNoise ? this.denoised(value, si) : value) / size;
    const plain = Math.abs(shown) >= 1e-3 && Math.abs(shown) < 10 ** (digits - 1);
    return withUnit(
      plain ? typeset(shown.toPrecision(digits)) : formatNumber(shown, digits),
      symbol,
    );
  }

  /** The time of a tick, as a number of the scene's unit of time. */
  clockDigits(tick: number) {
    return formatFixed(this.seconds(tick) / this.gauge("s").size, 3);
  }

  clock(tick: number) {
    return withUnit(this.clockDigits(tick), this.gauge("s").symbol);
  }

  denoised(value: number, si: string, noise = NOISE) {
    return Math.abs(value) < noise * this.gauge(si).typical ? 0 : value;
  }

  #unit(si: string): Unit {
    if (si === "m") return lengthUnit(this.extent);
    if (si === "s") return timeUnit(this.time);
    if (si.startsWith("rad")) return { symbol: si.replace("rad", "°"), size: toRadians(1) };
    const astronomical = this.gauge("m").size > 1 && this.length / this.time >= 500;
    if (si === "m/s" && astronomical) return { symbol: "km/s", size: 1000 };
    // So that a graph reads in μN/m if the table beside it does.
    const isPrefixed = ({ symbol, size }: Unit) =>
      symbol.slice(1) === si && size !== 1 && conversion(symbol, si) === size;
    return this.tabled.find(isPrefixed) ?? plainUnit(si);
  }

  /** Never more than an everyday value, so that no large scale hides a small true one. */
  #typical(si: string) {
    const [, metres, kilograms, seconds, radians] = measureOf(si) ?? [1, 0, 0, 0, 0];
    const mass = Math.min(1, this.lightest / LIGHT);
    const scaled = this.length ** metres * mass ** kilograms * this.time ** seconds;
    return Math.min(1, scaled) * toRadians(1) ** Math.max(0, radians);
  }
}

export const scaleOf = (
  { scale, size, lesson }: Pick<Settings, "scale" | "size" | "lesson">,
  lightest?: number,
) => {
  const measured = lesson?.table?.columns.filter(({ measure }) => measure) ?? [];
  const tabled = measured.map(({ unit = "", size }) => ({ symbol: unit, size }));
  return new Scale(scale.length, scale.time, Math.max(...size), lightest, lesson?.digits, tabled);
};
