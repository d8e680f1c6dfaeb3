/** A point of the ruler or the protractor: a button over the canvas, moved by drag or by keys. */
import { ARROW_KEYS } from "../../core/arrow-keys.js";
import { h } from "../../core/dom.js";
import { clamp, niceStep } from "../../core/numbers.js";

/** @typedef {import("../../core/body.js").Point} Point */
/** @typedef {import("../../core/body.js").Body} Body */

/** Pixels. */
const SNAP_DISTANCE = 10;
const KEY_STEP = 6;
const HELP = "Drag, or use the arrows, with Shift for fine steps. Enter snaps to the nearest body.";

/** @param {Body} box @returns {Point[]} counter-clockwise from its own lower left */
export function cornersOf(box) {
  const [x, y] = [box.width / 2, box.height / 2];
  return [box.toWorld([-x, -y]), box.toWorld([x, -y]), box.toWorld([x, y]), box.toWorld([-x, y])];
}

/**
 * The points worth measuring from. A centre names its body, which the handle then follows.
 * @param {import("../../core/room.js").Room} room
 * @returns {Generator<{point: Point, body?: string}>}
 */
function* landmarks(room) {
  for (const body of room.bodies.values()) {
    yield { point: [body.x, body.y], body: body.id };
    if (body.shape === "box") for (const point of cornersOf(body)) yield { point };
  }
  for (const joint of room.joints.values()) {
    if (!joint.b && joint.anchor_b) yield { point: joint.anchor_b };
  }
}

export class Handle {
  /** @type {Point} */
  point = [0, 0];
  /** The body whose centre it follows. @type {string | undefined} */
  body;
  #app;
  #carried;

  /**
   * @param {import("../../screen/app.js").App} app
   * @param {string} label
   * @param {{carries?: Handle[], snaps?: boolean}} [options] `carries` move along with this one
   */
  constructor(app, label, { carries = [], snaps = true } = {}) {
    this.#app = app;
    this.#carried = carries;
    this.element = h("button", {
      type: "button",
      class: "measure-handle",
      "aria-label": label,
      title: HELP,
    });
    this.#listenToPointer(snaps);
    this.element.addEventListener("keydown", (event) => {
      if (event.key in ARROW_KEYS) this.#nudge(ARROW_KEYS[event.key], event.shiftKey);
      else if (event.key === "Enter" && snaps) this.#moveTo(this.#snap(this.point, Infinity));
      else return;
      event.preventDefault();
    });
  }

  /** @param {Point} point @param {string} [body] */
  place(point, body) {
    this.point = point;
    this.body = body;
  }

  /** Catch up with the body and the camera. @returns {Point} in pixels */
  follow() {
    const { room, camera } = this.#app;
    const body = this.body ? room.bodies.get(this.body) : undefined;
    if (body) this.point = [body.x, body.y];
    const [x, y] = [camera.x(this.point[0]), camera.y(this.point[1])];
    // One that is out of view waits at the edge, where it can still be reached.
    const place = `${clamp(x, 0, camera.width)}px ${clamp(y, 0, camera.height)}px`;
    this.element.style.setProperty("translate", place);
    return [x, y];
  }

  /** @param {boolean} snaps */
  #listenToPointer(snaps) {
    const { element } = this;
    /** From the pointer to the handle's centre, so that it does not jump when taken. */
    let grip = [0, 0];
    element.addEventListener("pointerdown", (event) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      grip = [left + width / 2 - event.clientX, top + height / 2 - event.clientY];
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const { view, camera } = this.#app;
      const { left, top } = view.canvas.getBoundingClientRect();
      const point = camera.toWorld(event.clientX + grip[0] - left, event.clientY + grip[1] - top);
      const reach = snaps && !event.shiftKey ? SNAP_DISTANCE / camera.scale : 0;
      this.#moveTo(this.#snap(point, reach));
    });
  }

  /** @param {Point} direction @param {boolean} fine */
  #nudge([dx, dy], fine) {
    const step = niceStep(KEY_STEP / this.#app.camera.scale) / (fine ? 10 : 1);
    this.#moveTo({ point: [this.point[0] + dx * step, this.point[1] + dy * step] });
  }

  /** @param {Point} point @param {number} reach in metres */
  #snap(point, reach) {
    /** @type {{point: Point, body?: string}} */
    let nearest = { point };
    let distance = reach;
    for (const landmark of landmarks(this.#app.room)) {
      const gap = Math.hypot(landmark.point[0] - point[0], landmark.point[1] - point[1]);
      if (gap < distance) [nearest, distance] = [landmark, gap];
    }
    return nearest;
  }

  /** @param {{point: Point, body?: string}} target */
  #moveTo({ point, body }) {
    const [dx, dy] = [point[0] - this.point[0], point[1] - this.point[1]];
    for (const other of this.#carried) other.place([other.point[0] + dx, other.point[1] + dy]);
    this.place(point, body);
  }
}
