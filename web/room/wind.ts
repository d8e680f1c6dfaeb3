/** One person's wind control. It never outlives the hand that holds it. */

import { roundTo } from "../core/math.ts";
import { observable, watch } from "../core/observable.ts";
import type { Connection } from "./connection.ts";
import type { Room } from "./room.ts";
import type { Session } from "./session.ts";

/** Changes go out at once, but no more often than this. */
const SEND_GAP_MS = 50;
/** A press that wobbles less than this is still a plain press. */
export const WOBBLE_PIXELS = 12;
/** Slow enough to read the air's speed as it grows, and to let go or aim before it is a storm. */
const SWELL_MS = 4000;

export type Blower = Session & { wind: WindSender };

/**
 * A wind control in newtons, or in m/s where it moves the air.
 * @param settings the scene's
 */
export function windReading({ settings: { wind }, scale }: Room, [x, y]: readonly number[]) {
  const [full, unit] =
    wind.drives === "air" ? [wind.speed ?? NaN, "m/s"] : [wind.force ?? NaN, "N"];
  return scale.format(roundTo(Math.hypot(x, y), 1e-9) * full, unit);
}

/** It changes before anything is sent, so a control can answer without the network. */
export class WindSender {
  @observable accessor x = 0;
  @observable accessor y = 0;
  #connection;
  #sentAt = -Infinity;
  #timer = 0;
  #movesAir = false;
  #swell: { since: number; timer: number } | null = null;

  constructor(connection: Connection) {
    this.#connection = connection;
    watch(
      () => connection.status,
      (status) => status === "live" || this.release(),
    );
    connection.on("scene", ({ wind }) => {
      this.#movesAir = wind.drives === "air";
    });
    connection.on("you", (you) => you.can.wind || this.release());
    connection.on("room", ({ rewound }) => rewound && this.release());
    document.addEventListener("visibilitychange", () => document.hidden && this.release());
    addEventListener("blur", () => this.release());
    addEventListener("pagehide", () => this.release());
  }

  get blowing() {
    return this.x !== 0 || this.y !== 0;
  }

  /**
   * A vector longer than 1 is shortened.
   * @param x right
   * @param y up
   */
  set(x: number, y: number) {
    clearInterval(this.#swell?.timer);
    this.#swell = null;
    this.#change(x, y);
  }

  /** A plain press or a key, which names no strength. A force is full at once, and air builds up. */
  press(x: number, y: number) {
    if (!this.#movesAir || (x === 0 && y === 0)) return this.set(x, y);
    const since = this.#swell?.since ?? performance.now() - SEND_GAP_MS;
    const grow = () => {
      const share = Math.min(1, (performance.now() - since) / SWELL_MS) / Math.hypot(x, y);
      this.#change(x * share, y * share);
    };
    clearInterval(this.#swell?.timer);
    this.#swell = { since, timer: window.setInterval(grow, SEND_GAP_MS) };
    grow();
  }

  release() {
    this.set(0, 0);
  }

  #change(x: number, y: number) {
    const length = Math.max(1, Math.hypot(x, y));
    if (x / length === this.x && y / length === this.y) return;
    this.x = x / length;
    this.y = y / length;

    const wait = this.#sentAt + SEND_GAP_MS - performance.now();
    if (wait > 0 && this.blowing) this.#sendAfter(wait);
    else this.#send();
  }

  #send() {
    clearTimeout(this.#timer);
    this.#sentAt = performance.now();
    const sent = this.#connection.send({ type: "wind", x: this.x, y: this.y });
    if (!sent) this.release();
    if (this.blowing) this.#sendAfter(this.#connection.limits.wind_renew_ms);
  }

  #sendAfter(milliseconds: number) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#send(), milliseconds);
  }
}
