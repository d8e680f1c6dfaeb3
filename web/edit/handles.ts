/** The handles of a selected body or joint: resize, rotate, velocity and anchors. */

import { drawArrow, drawKnob, drawLabel, strokeLine } from "../canvas/draw.ts";
import { niceStep, type Point, roundTo, TURN } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import { theme, VELOCITY_SERIES } from "../core/theme.ts";
import { FORCES } from "../forces/index.ts";
import { JOINTS, routeOf } from "../joints/index.ts";
import type { Joint } from "../joints/joint.ts";
import { endGrips } from "../joints/link.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import type { Details } from "./details.ts";
import { type Editor, updateBody } from "./editor.ts";
import type { Placer } from "./placer.ts";
import { turnTo } from "./plans.ts";
import { bearingOf } from "./rig.ts";
import { reshaper } from "./seating.ts";

interface Handle {
  /** In the world. */
  at: Point;
  take: (start: Pointer) => Drag;
  /** `at` in pixels. */
  draw: (ctx: CanvasRenderingContext2D, at: Point) => void;
}

// In pixels. Handles stand off the outline, so that a small body can still be picked up.
const CORNER_GAP = 7;
const STEM = 30;
/** A velocity arrow is as long as the way that the body would go in so many seconds of watching. */
const ARROW_SECONDS = 0.5;

export class Handles {
  #app;
  #editor;
  #details;
  #placer;

  constructor(app: App, editor: Editor, details: Details, placer: Placer) {
    this.#placer = placer;
    this.#app = app;
    this.#editor = editor;
    this.#details = details;
    app.view.addLayer("handles", (ctx, camera) => {
      for (const handle of this.all) handle.draw(ctx, camera.toScreen(handle.at));
    });
  }

  get all(): Handle[] {
    const { room, selection, tools } = this.#app;
    if (!room.can("edit") || tools.current?.id !== "select" || !this.#details.wanted) return [];
    const joint = room.joints.get(selection.joint ?? "");
    if (joint) return this.#anchors(joint);
    const body = selection.bodies.length === 1 && room.bodies.get(selection.bodies[0]);
    if (!body || !(room.paused || (body.fixed && !body.fields.motion))) return [];
    return [
      ...this.#forces(body),
      ...this.#velocity(body),
      this.#rotation(body),
      ...this.#sizers(body),
    ];
  }

  /** The drag of the handle under a press, if there is one. */
  press(pointer: Pointer) {
    const distance = ({ at }: { at: Point }) => Math.hypot(at[0] - pointer.x, at[1] - pointer.y);
    const [nearest] = this.all.sort((a, b) => distance(a) - distance(b));
    if (!nearest || distance(nearest) > 1.4 * pointer.slack) return null;
    const [body] = this.#app.selection.present;
    if (body && distance({ at: [body.x, body.y] }) < distance(nearest)) return null;
    return nearest.take(pointer);
  }

  #metres(pixels: number) {
    return pixels / this.#app.camera.scale;
  }

  #sizers(body: Body): Handle[] {
    return body.shape
      .grips(this.#editor, body, this.#metres(CORNER_GAP))
      .map(({ at, take, minor }) => ({
        at,
        draw: minor ? (ctx, place) => drawKnob(ctx, place, 3.5, theme.colors.canvas) : drawSquare,
        take: (start) => {
          const resize = take(start);
          const { atStart, bodies } = this.#app.room;
          const editsFor = reshaper(atStart ? bodies : new Map(), body);
          return this.#editor.drag((pointer) => {
            const { fields, caption } = resize(pointer);
            return { edits: editsFor(fields), caption };
          });
        },
      }));
  }

  #forces(body: Body): Handle[] {
    const editor = this.#editor;
    if (this.#app.view.diagrammed.has(body.id)) return []; // That has arrows of its own lengths.
    const own = editor.room.settings.forces.filter((force) => force.body === body.id);
    return own.flatMap((force) =>
      (FORCES[force.type].grips?.(force, editor) ?? []).map(({ at, change }) => ({
        at,
        draw: drawSquare,
        take: () =>
          editor.drag((pointer) => {
            const { fields, caption } = change(pointer);
            return { edits: [{ op: "update_force", id: force.id as string, fields }], caption };
          }),
      })),
    );
  }

  #rotation(body: Body): Handle {
    const { camera } = this.#app;
    const reach = body.outline.height / 2 + this.#metres(STEM);
    // Under a body at the top of the view, where it can still be reached.
    const side = camera.y(body.toWorld([0, reach])[1]) < CORNER_GAP ? -1 : 1;
    const foot = camera.toScreen(body.toWorld([0, (side * body.outline.height) / 2]));
    const knob = body.toWorld([0, side * reach]);
    const before = body.angle;
    return {
      at: knob,
      draw(ctx, at) {
        strokeLine(ctx, foot, at, { color: theme.colors.focus, width: 2 });
        drawKnob(ctx, at, 6, theme.colors.canvas);
      },
      take: () =>
        this.#placer.drag((rig, { x, y }) => {
          const { pivot } = rig.turning(rig.bodies.get(body.id) ?? body);
          const turn = before + bearingOf([x, y], pivot) - bearingOf(knob, pivot);
          const angle = this.#editor.snapAngle(turn - TURN * Math.round(turn / TURN));
          return { plan: turnTo(new Map([[body.id, angle]])), caption: formatAngle(angle, 4) };
        }),
    };
  }

  #velocity(body: Body): Handle[] {
    const [fields] = this.#details.fields;
    if (body.fixed || !fields || !("velocity" in fields)) return [];
    const [vx, vy] = fields.velocity;
    const { scale } = this.#app.room;
    const seconds = ARROW_SECONDS * scale.time;
    const color = theme.colors.series[VELOCITY_SERIES];
    const center = this.#app.camera.toScreen([body.x, body.y]);
    // At rest there is no arrow to take hold of, so its tip waits beside the body.
    const resting = Math.hypot(vx, vy) * seconds < this.#metres(10);
    const [dx, dy] = resting
      ? [body.outline.radius + this.#metres(STEM), 0]
      : [vx * seconds, vy * seconds];
    const handle: Handle = {
      at: [body.x + dx, body.y + dy],
      draw(ctx, [x, y]) {
        const length = Math.hypot(x - center[0], y - center[1]);
        const [backX, backY] = [((x - center[0]) * 9) / length, ((y - center[1]) * 9) / length];
        if (!resting) drawArrow(ctx, ...center, x - backX, y - backY, { color });
        drawKnob(ctx, [x, y], 9, theme.colors.canvas);
        drawLabel(ctx, "v", x, y - 1, { color, size: 13 });
      },
      take: () =>
        this.#placer.drag((_, pointer) => {
          const step = niceStep(this.#editor.step / seconds);
          const way = [pointer.x - body.x, pointer.y - body.y];
          const still = Math.hypot(...way) < pointer.slack;
          const velocity = way.map((metres) =>
            still ? 0 : roundTo(metres / seconds, step),
          ) as Point;
          const size = scale.format(Math.hypot(...velocity), "m/s");
          const caption = t("{size} at {angle}", {
            size,
            angle: formatAngle(Math.atan2(velocity[1], velocity[0])),
          });
          return {
            plan: (rig) => rig.find([body.id]).map(({ id }) => updateBody(id, { velocity })),
            caption,
          };
        }),
    };
    return [handle];
  }

  #anchors(joint: Joint): Handle[] {
    const editor = this.#editor;
    const isPin = routeOf(joint, editor.room.bodies).length === 1;
    const grips = JOINTS[joint.type].grips?.(joint, editor) ?? endGrips(joint, editor, isPin);
    return grips.map(({ at, change }) => ({
      at,
      draw: drawSquare,
      take: () =>
        editor.drag((pointer) => {
          const { fields, caption } = change(pointer);
          return { edits: [{ op: "update_joint", id: joint.id, fields }], caption };
        }),
    }));
  }
}

function drawSquare(ctx: CanvasRenderingContext2D, [x, y]: Point) {
  ctx.fillStyle = theme.colors.focus;
  ctx.fillRect(x - 6, y - 6, 12, 12);
  ctx.fillStyle = theme.colors.canvas;
  ctx.fillRect(x - 4, y - 4, 8, 8);
}
