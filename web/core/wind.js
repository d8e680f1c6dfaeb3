/** One person's wind control. It never outlives the hand that holds it. */
import { Emitter } from "./emitter.js";
import { formatQuantity } from "./numbers.js";

/** Changes go out at once, but no more often than this. */
const SEND_GAP_MS = 50;
/** A press that wobbles less than this is still a plain press. */
export const WOBBLE_PIXELS = 12;

/** @typedef {import("./session.js").Session & {wind: WindSender}} Blower */

/**
 * A wind control in newtons, or in m/s where it moves the air.
 * @param {Record<string, any>} settings the scene's @param {readonly number[]} control
 */
export function windReading({ wind }, [x, y]) {
  const [full, unit] = wind.drives === "air" ? [wind.speed, "m/s"] : [wind.force, "N"];
  return formatQuantity(Math.hypot(x, y) * full, unit);
}

/** Emits "change" before anything is sent, so a control can answer without the network. */
export class WindSender extends Emitter {
  x = 0;
  y = 0;
  #connection;
  #sentAt = -Infinity;
  #timer = 0;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    connection.on("status", (status) => status === "live" || this.release());
    connection.on("you", (you) => you.can.wind || this.release());
    document.addEventListener("visibilitychange", () => document.hidden && this.release());
    addEventListener("blur", () => this.release());
    addEventListener("pagehide", () => this.release());
  }

  get blowing() {
    return this.x !== 0 || this.y !== 0;
  }

  /** A vector longer than 1 is shortened. @param {number} x right @param {number} y up */
  set(x, y) {
    const length = Math.max(1, Math.hypot(x, y));
    if (x / length === this.x && y / length === this.y) return;
    this.x = x / length;
    this.y = y / length;
    this.emit("change");
    const wait = this.#sentAt + SEND_GAP_MS - performance.now();
    if (wait > 0 && this.blowing) this.#sendAfter(wait);
    else this.#send();
  }

  release() {
    this.set(0, 0);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#sentAt = performance.now();
    const sent = this.#connection.send({ type: "wind", x: this.x, y: this.y });
    if (!sent) this.release();
    if (this.blowing) this.#sendAfter(this.#connection.last("welcome").limits.wind_renew_ms);
  }

  /** @param {number} milliseconds */
  #sendAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#send(), milliseconds);
  }
}
