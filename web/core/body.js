/** A body as the page knows it: what it looks like, and where it is drawn. */
import { TURN } from "./numbers.js";

/** @typedef {[number, number]} Point */

export class Body {
  /** @type {"disc" | "box"} */
  shape = "disc";
  width = 0;
  height = 0;
  /** Of a disc, or of the circle around a box. */
  radius = 0;
  fixed = false;
  /** @type {string | null} */
  color = null;
  /** @type {string | null} */
  label = null;
  /** The id of the person who spawned it. @type {number | null} */
  owner = null;
  /** The tick at which its life ends. @type {number | null} */
  expires = null;
  /** The server's whole description. @type {Record<string, any>} */
  fields = {};
  opacity = 1;

  // The drawn pose is `share` of the way from the `from` pose to the `to` pose.
  x = NaN;
  y = NaN;
  angle = 0;
  #fromX = NaN;
  #fromY = NaN;
  #fromAngle = 0;
  #toX = NaN;
  #toY = NaN;
  #turn = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    /** Picks its colour when it has none: the same on every screen, and after a restart. */
    this.hue = [...id].reduce((sum, letter) => (sum * 10 + letter.charCodeAt(0)) % 70_007, 0);
  }

  /** @param {Record<string, any>} fields */
  describe(fields) {
    this.fields = fields;
    this.shape = fields.shape;
    [this.width, this.height] = fields.size ?? [2 * fields.radius, 2 * fields.radius];
    this.radius = fields.radius ?? Math.hypot(this.width, this.height) / 2;
    this.fixed = fields.fixed;
    this.color = fields.color;
    this.label = fields.label;
    this.owner = fields.owner;
    this.expires = fields.expires;
    this.opacity = 1;
  }

  get placed() {
    return !Number.isNaN(this.x);
  }

  /** Head for a pose from the present one. @param {number} x @param {number} y @param {number} angle */
  aim(x, y, angle) {
    if (!this.placed) {
      this.x = x;
      this.y = y;
      this.angle = angle;
    }
    this.#fromX = this.x;
    this.#fromY = this.y;
    this.#fromAngle = this.angle;
    this.#toX = x;
    this.#toY = y;
    const turn = angle - this.angle;
    this.#turn = turn - TURN * Math.round(turn / TURN);
  }

  /** @param {number} share from 0 to 1 */
  blend(share) {
    const left = 1 - share;
    this.x = this.#toX + (this.#fromX - this.#toX) * left;
    this.y = this.#toY + (this.#fromY - this.#toY) * left;
    this.angle = this.#fromAngle + this.#turn * share;
  }

  /** @param {readonly number[]} point in the body's frame @returns {Point} */
  toWorld([x, y]) {
    const cos = Math.cos(this.angle);
    const sin = Math.sin(this.angle);
    return [this.x + cos * x - sin * y, this.y + sin * x + cos * y];
  }

  /** @param {readonly number[]} point in the world @returns {Point} */
  toLocal([x, y]) {
    const cos = Math.cos(this.angle);
    const sin = Math.sin(this.angle);
    return [cos * (x - this.x) + sin * (y - this.y), cos * (y - this.y) - sin * (x - this.x)];
  }

  /** Metres from the outline to a world point; zero inside. @param {number} x @param {number} y */
  distanceTo(x, y) {
    if (this.shape === "disc") return Math.max(0, Math.hypot(x - this.x, y - this.y) - this.radius);
    const [localX, localY] = this.toLocal([x, y]);
    return Math.hypot(
      Math.max(0, Math.abs(localX) - this.width / 2),
      Math.max(0, Math.abs(localY) - this.height / 2),
    );
  }
}
