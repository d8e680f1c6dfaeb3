/** Steering the wind by tilting the phone. Browsers offer the sensor on https only. */

import { toRadians } from "../core/math.ts";
import { observable } from "../core/observable.ts";
import type { Blower } from "../room/wind.ts";

/** Degrees of tilt that a steady hand makes, and that give full strength. */
const STEADY_DEGREES = 5;
const FULL_DEGREES = 30;

export class Tilt {
  @observable accessor available = false;
  @observable accessor active = false;
  /** True while a thumb holds the pad. */
  overruled = false;
  /** How the phone was held at first, which means no wind. */
  #level: number[] | null = null;
  /** Whether the sensor has ever given a reading. An empty one after that does not disprove it. */
  #isProven = false;
  #phone;

  constructor(phone: Blower) {
    this.#phone = phone;
    if (!isSecureContext || !("DeviceOrientationEvent" in window)) return;
    // An iPhone sends nothing until it has asked; elsewhere a first reading proves the sensor.
    this.available = "requestPermission" in DeviceOrientationEvent && navigator.maxTouchPoints > 0;
    addEventListener("deviceorientation", (event) => this.#read(event));
    // A phone put away must not go on blowing when it is picked up again.
    document.addEventListener("visibilitychange", () => this.turn(false));
    screen.orientation?.addEventListener("change", () => {
      this.#level = null;
    });
  }

  /** @returns false if the browser refused */
  async turn(on: boolean): Promise<boolean> {
    const refused = on && !(await askPermission());
    if (this.active) this.#phone.wind.release();
    this.active = on && !refused;
    this.#level = null;
    return !refused;
  }

  #read({ beta, gamma }: DeviceOrientationEvent) {
    const available = beta !== null && gamma !== null;
    this.#isProven ||= available;
    this.available = this.#isProven;
    const { connection, room, wind } = this.#phone;
    if (!available || !this.active || this.overruled) return;
    if (connection.status !== "live" || !room.canNow("wind")) return;
    const slope = downhill(toRadians(beta), toRadians(gamma));
    this.#level ??= slope;
    const x = slope[0] - this.#level[0];
    const y = slope[1] - this.#level[1];
    const size = Math.hypot(x, y);
    const [steady, full] = [STEADY_DEGREES, FULL_DEGREES].map(toRadians);
    const gain = size > steady ? (size - steady) / (full - steady) / size : 0;
    wind.set(x * gain, y * gain);
  }
}

/** Only some browsers ask, and only during a tap. */
async function askPermission() {
  const sensor = DeviceOrientationEvent as { requestPermission?(): Promise<string> };
  return (await sensor.requestPermission?.().catch(() => "denied")) !== "denied";
}

/**
 * How steeply the page slopes down to its right and to its top, in radians. Taken from the
 * direction of gravity, which has none of the jumps that the sensor's own angles have.
 */
function downhill(beta: number, gamma: number) {
  const right = Math.cos(beta) * Math.sin(gamma);
  const top = -Math.sin(beta);
  const back = Math.cos(beta) * Math.cos(gamma);
  const turn = toRadians(screen.orientation?.angle ?? 0);
  const x = right * Math.cos(turn) - top * Math.sin(turn);
  const y = right * Math.sin(turn) + top * Math.cos(turn);
  return [Math.atan2(x, Math.hypot(y, back)), Math.atan2(y, back)];
}
