/** A body as the page knows it: what it looks like, and where it is drawn. */

import { TURN, toLocal, toWorld } from "../core/math.ts";
import type { BodyDescription, BodySpec } from "../generated/protocol.ts";
import { SHAPES } from "../shapes/index.ts";
import type { Outline, Shape } from "../shapes/shape.ts";

export class Body {
  outline!: Outline;
  fixed = false;
  color: string | null = null;
  label: string | null = null;
  /** The id of the person who spawned it. */
  owner: number | null = null;
  /** The tick at which its life ends. */
  expires: number | null = null;
  /** The server's whole description. */
  fields!: BodySpec;
  opacity = 1;
  /** Picks its colour when it has none: the same on every screen, and after a restart. */
  readonly hue: number;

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

  constructor(
    readonly id: string,
    fields: BodySpec,
  ) {
    this.hue = [...id].reduce((sum, letter) => (sum * 10 + letter.charCodeAt(0)) % 70_007, 0);
    this.describe(fields);
  }

  describe(fields: BodySpec & Partial<Pick<BodyDescription, "owner" | "expires">>) {
    this.fields = fields;
    this.outline = this.shape.outline(fields);
    this.fixed = fields.fixed;
    this.color = fields.color;
    this.label = fields.label;
    this.owner = fields.owner ?? null;
    this.expires = fields.expires ?? null;
    this.opacity = 1;
  }

  get shape(): Shape {
    return SHAPES[this.fields.shape];
  }

  get placed() {
    return !Number.isNaN(this.x);
  }

  /** Head for a pose from the present one. */
  aim(x: number, y: number, angle: number) {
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

  /** @param share from 0 to 1 */
  blend(share: number) {
    const left = 1 - share;
    this.x = this.#toX + (this.#fromX - this.#toX) * left;
    this.y = this.#toY + (this.#fromY - this.#toY) * left;
    this.angle = this.#fromAngle + this.#turn * share;
  }

  /** @param point in the body's frame */
  toWorld(point: readonly number[]) {
    return toWorld(this, point);
  }

  /** @param point in the world */
  toLocal(point: readonly number[]) {
    return toLocal(this, point);
  }

  /** Metres from the outline to a world point; zero inside. */
  distanceTo(x: number, y: number) {
    return this.outline.distanceTo(this.toLocal([x, y]));
  }

  /** Half the width and height of the upright box around it. */
  get halfExtent() {
    return this.outline.halfExtent(this.angle);
  }

  /** In the world. */
  get corners() {
    return this.outline.corners.map((corner) => this.toWorld(corner));
  }
}
