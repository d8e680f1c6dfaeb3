/** Dragging the selected bodies about. */

import { drawLabel } from "../canvas/draw.ts";
import type { Point } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import type { BodySpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import { endsOf } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { type Editor, type Operation, updateBody } from "./editor.ts";

/** A drag that edits, with a caption beside the pointer. */
export function captionedDrag(
  editor: Editor,
  changeAt: (pointer: Pointer) => { edits: Operation[]; caption: string },
): Drag {
  let shown: { caption: string; px: number; py: number } | null = null;
  const drag = editor.drag((pointer) => {
    const { edits, caption } = changeAt(pointer);
    shown = { caption, px: pointer.px, py: pointer.py - (pointer.touch ? 56 : 26) };
    return edits;
  });
  return { ...drag, draw: (ctx) => shown && drawLabel(ctx, shown.caption, shown.px, shown.py) };
}

/** @param held the one under the pointer */
export function moveBodies(room: Room, editor: Editor, bodies: Body[], held: Body, start: Pointer) {
  const origins = bodies.map(({ id, x, y, fixed }) => ({ id, x, y, fixed }));
  const { x, y } = held;
  const swing = bodies.length === 1 && swinger(room, editor, held);
  return captionedDrag(editor, (pointer) => {
    const target = { x: x + pointer.x - start.x, y: y + pointer.y - start.y };
    // While time runs, a held body would otherwise gather speed.
    const stop: Partial<BodySpec> = room.paused ? {} : { velocity: [0, 0], angular_velocity: 0 };
    const swung = swing && !pointer.shift && swing(target);
    if (swung) {
      return { edits: [updateBody(held.id, { ...swung.pose, ...stop })], caption: swung.caption };
    }
    const [toX, toY] = editor.snap(target);
    const edits = origins.map((from) => {
      const position: Point = [toX + (from.x - x), toY + (from.y - y)];
      return updateBody(from.id, from.fixed ? { position } : { position, ...stop });
    });
    return { edits, caption: room.scale.formatPoint([toX, toY]) };
  });
}

/**
 * A body that hangs from one fixed point swings about it, so that a pendulum keeps its length.
 */
function swinger(room: Room, editor: Editor, body: Body) {
  const joints = [...room.joints.values()].filter(({ a, b }) => a === body.id || b === body.id);
  const [joint] = joints;
  if (body.fixed || joints.length !== 1) return null;
  const { reach: reachOf, slackens } = JOINTS[joint.type];
  const length = reachOf?.(joint) ?? null;
  const ends = endsOf(joint, room.bodies);
  const hangsByA = joint.a === body.id;
  const support = room.bodies.get((hangsByA ? joint.b : joint.a) ?? "");
  if (!ends || length === null || support?.fixed === false) return null;

  const [pivotX, pivotY] = ends[hangsByA ? 1 : 0];
  const [anchorX, anchorY] = (hangsByA ? joint.anchor_a : joint.anchor_b) ?? [0, 0];
  const offCenter = Math.hypot(anchorX, anchorY);

  if (length + offCenter === 0) return null;
  /** Counter-clockwise from straight down. */
  const bearingOf = ({ x, y }: { x: number; y: number }) => Math.atan2(x - pivotX, pivotY - y);
  const [startAngle, startBearing] = [body.angle, bearingOf(body)];

  return (target: { x: number; y: number }) => {
    const reach = Math.hypot(target.x - pivotX, target.y - pivotY);
    if (slackens && reach < 0.8 * length) return null;
    const bearing = editor.snapAngle(bearingOf(target));
    const angle = startAngle + (offCenter > 0 ? bearing - startBearing : 0);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const position: Point = [
      pivotX + length * Math.sin(bearing) - (cos * anchorX - sin * anchorY),
      pivotY - length * Math.cos(bearing) - (sin * anchorX + cos * anchorY),
    ];
    const caption = formatAngle(Math.abs(bearing));
    return { pose: offCenter > 0 ? { position, angle } : { position }, caption };
  };
}
