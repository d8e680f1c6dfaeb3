/** The handles of a selected body or joint: resize, rotate, velocity and anchors. */

import { formatPoint, formatQuantity, formatSize, niceStep, toDegrees } from "../core/numbers.js";
import { theme, VELOCITY_SERIES } from "../core/theme.js";
import { drawArrow, drawKnob, drawLabel, strokeLine } from "../view/draw.js";
import { roundTo, updateBody, updateJoint } from "./editor.js";
import { endAt } from "./joint-tools.js";
import { captionedDrag } from "./moving.js";

/** @typedef {import("../core/body.js").Body} Body */
/** @typedef {import("../core/body.js").Point} Point */
/** @typedef {import("../screen/tools.js").Pointer} Pointer */

/**
 * @typedef {object} Handle
 * @property {Point} at in the world
 * @property {(start: Pointer) => Parameters<typeof captionedDrag>[1]} take
 * @property {(ctx: CanvasRenderingContext2D, at: Point) => void} draw `at` in pixels
 */

// In pixels. Handles stand off the outline, so that a small body can still be picked up.
const CORNER_GAP = 7;
const STEM = 30;
/** A velocity arrow is as long as the way that the body would go in this time. */
const ARROW_SECONDS = 0.5;

export class Handles {
  #app;
  #editor;
  #details;

  /**
   * @param {import("../screen/app.js").App} app @param {import("./editor.js").Editor} editor
   * @param {import("./details.js").Details} details
   */
  constructor(app, editor, details) {
    this.#app = app;
    this.#editor = editor;
    this.#details = details;
    app.view.addLayer("handles", (ctx, camera) => {
      for (const handle of this.all) handle.draw(ctx, camera.toScreen(handle.at));
    });
  }

  /** @returns {Handle[]} */
  get all() {
    const { room, selection, tools } = this.#app;
    if (!room.can("edit") || tools.current?.id !== "select" || !this.#details.wanted()) return [];
    const joint = room.joints.get(selection.joint ?? "");
    if (joint) return this.#anchors(joint);
    const body = selection.bodies.length === 1 && room.bodies.get(selection.bodies[0]);
    if (!body || !(room.paused || body.fixed)) return [];
    const sizers = body.shape === "disc" ? [this.#radius(body)] : this.#corners(body);
    return [...this.#velocity(body), this.#rotation(body), ...sizers];
  }

  /** The drag of the handle under a press, if there is one. @param {Pointer} pointer */
  press(pointer) {
    /** @param {{at: Point}} handle */
    const distance = ({ at }) => Math.hypot(at[0] - pointer.x, at[1] - pointer.y);
    const [nearest] = this.all.sort((a, b) => distance(a) - distance(b));
    if (!nearest || distance(nearest) > 1.4 * pointer.slack) return null;
    const [body] = this.#app.selection.present;
    if (body && distance({ at: [body.x, body.y] }) < distance(nearest)) return null;
    return captionedDrag(this.#editor, nearest.take(pointer));
  }

  /** @param {number} pixels */
  #metres(pixels) {
    return pixels / this.#app.camera.scale;
  }

  /** @param {Body} body @returns {Handle} */
  #radius(body) {
    const gap = this.#metres(CORNER_GAP);
    const reach = (body.radius + gap) * Math.SQRT1_2;
    return {
      at: [body.x + reach, body.y - reach],
      draw: drawSquare,
      take: () => (pointer) => {
        const wanted = Math.hypot(pointer.x - body.x, pointer.y - body.y) - gap;
        const radius = this.#editor.snapLength(wanted, this.#editor.step / 2);
        const caption = `radius ${formatQuantity(radius, "m")}`;
        return { edits: [updateBody(body.id, { radius })], caption };
      },
    };
  }

  /** The opposite corner stays where it is. @param {Body} body @returns {Handle[]} */
  #corners(body) {
    const gap = this.#metres(CORNER_GAP);
    return [-1, 1].flatMap((signX) =>
      [-1, 1].map((signY) => ({
        at: body.toWorld([signX * (body.width / 2 + gap), signY * (body.height / 2 + gap)]),
        draw: drawSquare,
        take: (/** @type {Pointer} */ start) => {
          const { x, y, width, height } = body;
          const [cos, sin] = [Math.cos(body.angle), Math.sin(body.angle)];
          return (/** @type {Pointer} */ pointer) => {
            const [dx, dy] = [pointer.x - start.x, pointer.y - start.y];
            const size = [
              this.#editor.snapLength(width + signX * (cos * dx + sin * dy)),
              this.#editor.snapLength(height + signY * (cos * dy - sin * dx)),
            ];
            const [along, up] = [(signX * (size[0] - width)) / 2, (signY * (size[1] - height)) / 2];
            const position = [x + cos * along - sin * up, y + sin * along + cos * up];
            return { edits: [updateBody(body.id, { size, position })], caption: formatSize(size) };
          };
        },
      })),
    );
  }

  /** @param {Body} body @returns {Handle} */
  #rotation(body) {
    const { camera } = this.#app;
    const reach = body.height / 2 + this.#metres(STEM);
    // Under a body at the top of the view, where it can still be reached.
    const side = camera.y(body.toWorld([0, reach])[1]) < CORNER_GAP ? -1 : 1;
    const foot = camera.toScreen(body.toWorld([0, (side * body.height) / 2]));
    return {
      at: body.toWorld([0, side * reach]),
      draw(ctx, at) {
        strokeLine(ctx, foot, at, { color: theme.colors.focus, width: 2 });
        drawKnob(ctx, at, 6, theme.colors.canvas);
      },
      take: () => (pointer) => {
        const turn = Math.atan2(side * (body.x - pointer.x), side * (pointer.y - body.y));
        const angle = this.#editor.snapAngle(turn);
        const caption = formatQuantity(toDegrees(angle), "°", 4);
        return { edits: [updateBody(body.id, { angle })], caption };
      },
    };
  }

  /** @param {Body} body @returns {Handle[]} */
  #velocity(body) {
    const [vx, vy] = this.#details.fields[0]?.velocity ?? [];
    if (body.fixed || vx === undefined) return [];
    const color = theme.colors.series[VELOCITY_SERIES];
    const center = this.#app.camera.toScreen([body.x, body.y]);
    // At rest there is no arrow to take hold of, so its tip waits beside the body.
    const resting = Math.hypot(vx, vy) * ARROW_SECONDS < this.#metres(10);
    const [dx, dy] = resting
      ? [body.radius + this.#metres(STEM), 0]
      : [vx * ARROW_SECONDS, vy * ARROW_SECONDS];
    /** @type {Handle} */
    const handle = {
      at: [body.x + dx, body.y + dy],
      draw(ctx, [x, y]) {
        const length = Math.hypot(x - center[0], y - center[1]);
        const [backX, backY] = [((x - center[0]) * 9) / length, ((y - center[1]) * 9) / length];
        if (!resting) drawArrow(ctx, ...center, x - backX, y - backY, { color });
        drawKnob(ctx, [x, y], 9, theme.colors.canvas);
        drawLabel(ctx, "v", x, y - 1, { color, size: 13 });
      },
      take: () => (pointer) => {
        const step = niceStep(this.#editor.step / ARROW_SECONDS);
        const way = [pointer.x - body.x, pointer.y - body.y];
        const still = Math.hypot(...way) < pointer.slack;
        const velocity = way.map((metres) => (still ? 0 : roundTo(metres / ARROW_SECONDS, step)));
        const heading = formatQuantity(toDegrees(Math.atan2(velocity[1], velocity[0])), "°");
        const caption = `${formatQuantity(Math.hypot(...velocity), "m/s")} at ${heading}`;
        return { edits: [updateBody(body.id, { velocity })], caption };
      },
    };
    return [handle];
  }

  /** @param {import("../core/room.js").Joint} joint @returns {Handle[]} */
  #anchors(joint) {
    const { room } = this.#app;
    const ends = (room.endsOf(joint) ?? []).slice(0, joint.type === "hinge" ? 1 : 2);
    /** @type {Handle[]} */
    const handles = ends.map((at, index) => ({
      at,
      draw: drawSquare,
      take: () => (pointer) => {
        const body = room.bodies.get((index === 0 ? joint.a : joint.b) ?? "") ?? null;
        const { anchor } = endAt(this.#editor, body, pointer);
        const edits = [updateJoint(joint.id, { [index === 0 ? "anchor_a" : "anchor_b"]: anchor })];
        return { edits, caption: formatPoint(anchor) };
      },
    }));
    // Whoever takes hold of a pendulum's bob means the bob, not the end of its rod.
    const atCenter = [joint.anchor_a, joint.b && joint.anchor_b].map(
      (anchor) => String(anchor) === "0,0",
    );
    return handles.filter((_, index) => joint.type === "hinge" || !atCenter[index]);
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Point} at */
function drawSquare(ctx, [x, y]) {
  ctx.fillStyle = theme.colors.focus;
  ctx.fillRect(x - 6, y - 6, 12, 12);
  ctx.fillStyle = theme.colors.canvas;
  ctx.fillRect(x - 4, y - 4, 8, 8);
}
