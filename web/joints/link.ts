/** What the joints between two points share: their ends, and the drag that places them. */

import type { Camera } from "../canvas/camera.ts";
import { drawKnob, drawLabel } from "../canvas/draw.ts";
import { clamp, distanceBetween, midpoint, type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { Look } from "../edit/property-form.tsx";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Drag, Pointer, Tool } from "../screen/tools.tsx";
import { traceBody } from "../shapes/trace.ts";
import { toast } from "../ui/toast.tsx";
import {
  type Bodies,
  endsOf,
  type Grip,
  type JointKind,
  type JointTool,
  type Pen,
} from "./joint.ts";

/** A point in a body's frame, or in the world. */
export interface End {
  body: Body | null;
  anchor: Point;
}

/** An end this near a free body's centre, as a share of its smaller side, goes to the centre. */
const CENTER_PULL = 0.3;
const HINT = t("Drag from a body to another body, or to a point in the air.");

export function penFor(ctx: CanvasRenderingContext2D, camera: Camera, bodies: Bodies): Pen {
  ctx.lineCap = ctx.lineJoin = "round";
  return {
    ctx,
    camera,
    bodies,
    weight: clamp(Math.min(camera.width, 1.8 * camera.height) / 900, 0.5, 1),
  };
}

/** Stroke the path as a cord or a wire. */
export function strokeCord({ ctx, weight }: Pen) {
  ctx.strokeStyle = theme.colors.ink;
  ctx.lineWidth = 2.5 * weight;
  ctx.stroke();
}

/** Go on to the end of a span, which hangs if it has `slack` pixels to spare. */
export function traceSpan(
  ctx: CanvasRenderingContext2D,
  [x0, y0]: Point,
  [x1, y1]: Point,
  slack: number,
) {
  const span = Math.hypot(x1 - x0, y1 - y0);
  // A parabola with sag s is about 8s² / (3·span) longer than its span.
  const sag = Math.max(Math.sqrt((3 * span * slack) / 8), slack / 2);
  const [alongX, alongY] = span > 0 ? [(x1 - x0) / span, (y1 - y0) / span] : [1, 0];
  const side = alongX < 0 ? -2 * sag : 2 * sag;
  ctx.quadraticCurveTo((x0 + x1) / 2 - alongY * side, (y0 + y1) / 2 + alongX * side, x1, y1);
}

/** The other forms of a schedule go down to zero, which no length may. */
export const WINCH: Look<JointSpec> = {
  label: t("Has this length"),
  forms: ["always", "points"],
  when: ({ spool_a }) => !spool_a,
};

/** The length that it keeps, or null if a schedule or a spool changes that as time goes on. */
export const steadyLength = ({ length, schedule, spool_a }: JointSpec) =>
  schedule || spool_a ? null : length;

/** A knob on a body, and a pin where the joint is fixed to the world. */
export function drawEnds({ ctx, weight }: Pen, route: Point[], { b, spool_a }: JointSpec) {
  const { ink, canvas } = theme.colors;
  const [x, y] = route[route.length - 1];
  const size = 6 * weight;
  ctx.fillStyle = ink;
  if (!b) ctx.fillRect(x - size, y - size, 2 * size, 2 * size);
  for (const end of spool_a ? [[x, y]] : [route[0], [x, y]])
    drawKnob(ctx, end, 3.5 * weight, canvas);
}

export function endAt(editor: Editor, body: Body | null, pointer: Pointer): End {
  const snapped = editor.snap(pointer);
  if (!body) return { body, anchor: snapped };
  const { width, height } = body.outline;
  const pull = Math.max(2 * pointer.slack, CENTER_PULL * Math.min(width, height));
  if (Math.hypot(pointer.x - body.x, pointer.y - body.y) <= pull) return { body, anchor: [0, 0] };
  const hair = 1e-6 * editor.room.scale.length;
  const [x, y] = body.toLocal(
    body.distanceTo(...snapped) < hair ? snapped : [pointer.x, pointer.y],
  );
  return { body, anchor: [roundTo(x, hair), roundTo(y, hair)] };
}

/** A point that is dragged about on its body, or in the world. */
export function pointGrip(
  editor: Editor,
  id: string | null,
  at: Point,
  fieldsFor: (anchor: Point) => Partial<JointSpec>,
): Grip {
  const { bodies, scale } = editor.room;
  return {
    at,
    change(pointer) {
      const { anchor } = endAt(editor, bodies.get(id ?? "") ?? null, pointer);
      return { fields: fieldsFor(anchor), caption: scale.formatPoint(anchor) };
    },
  };
}

/** A pin has one. Whoever takes hold of a pendulum's bob means the bob, not the end of its rod. */
export function endGrips(joint: JointSpec, editor: Editor, isPin = false): Grip[] {
  const ends = endsOf(joint, editor.room.bodies);
  if (!ends) return [];
  const a = pointGrip(editor, joint.a, ends[0], (anchor_a) => ({ anchor_a }));
  const b = pointGrip(editor, joint.b, ends[1], (anchor_b) => ({ anchor_b }));
  const atCentre = [joint.anchor_a, joint.b && joint.anchor_b].map((at) => String(at) === "0,0");
  return isPin ? [a] : [a, b].filter((_, index) => !atCentre[index]);
}

/** @param fieldsFor the new joint's own fields, given the free body at its first end */
export function linkTool(
  { draw, ...looks }: Pick<Tool, "icon" | "key"> & Pick<JointKind, "draw">,
  fieldsFor: (body: Body, editor: Editor) => Partial<JointSpec>,
): JointTool {
  function press(editor: Editor, start: Pointer): Drag {
    const { room } = editor;
    const first = endAt(editor, room.bodyAt(start.x, start.y, start.slack), start);
    let second = first;
    function move(at: Pointer) {
      second = endAt(
        editor,
        room.bodyAt(at.x, at.y, at.slack, (body) => body !== first.body),
        at,
      );
    }
    return {
      move,
      up(pointer) {
        move(pointer);
        const [a, b] = first.body?.fixed === false ? [first, second] : [second, first];
        if (!pointer.dragged || a.body?.fixed !== false) return toast(HINT);
        const ends = { a: a.body.id, anchor_a: a.anchor, b: b.body?.id, anchor_b: b.anchor };
        editor.add({ op: "add_joint", fields: { ...fieldsFor(a.body, editor), ...ends } });
      },
      draw: (ctx, camera) =>
        preview(
          penFor(ctx, camera, room.bodies),
          draw,
          room,
          first.body ? [first, second] : [second, first],
        ),
    };
  }
  return { ...looks, hint: HINT, mount: (editor) => (start) => press(editor, start) };
}

export const placeOf = ({ body, anchor }: End) => body?.toWorld(anchor) ?? anchor;

export function outlineEnds(ctx: CanvasRenderingContext2D, camera: Camera, ends: End[]) {
  ctx.strokeStyle = theme.colors.focus;
  ctx.lineWidth = 3;
  for (const { body } of ends) {
    if (!body) continue;
    traceBody(ctx, camera, body, 3);
    ctx.stroke();
  }
}

function preview(pen: Pen, draw: JointKind["draw"], room: Room, ends: End[]) {
  const { ctx, camera } = pen;
  outlineEnds(ctx, camera, ends);
  const [from, to] = ends.map(placeOf);
  const length = distanceBetween(from, to);
  if (length === 0) return;
  draw(pen, [camera.toScreen(from), camera.toScreen(to)], {
    length,
    b: ends[1].body?.id,
  } as JointSpec);
  const [x, y] = camera.toScreen(midpoint(from, to));
  drawLabel(ctx, room.scale.format(length, "m"), x + 16, y - 12, { align: "left" });
}
