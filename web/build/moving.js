/** Dragging the selected bodies about. */

import { formatPoint, formatQuantity, toDegrees } from "../core/numbers.js";
import { drawLabel } from "../view/draw.js";
import { updateBody } from "./editor.js";

/** @typedef {import("../core/body.js").Body} Body */
/** @typedef {import("../screen/tools.js").Pointer} Pointer */
/** @typedef {import("../screen/tools.js").Drag} Drag */
/** @typedef {import("./editor.js").Editor} Editor */

/**
 * A drag that edits, with a caption beside the pointer.
 * @param {Editor} editor
 * @param {(pointer: Pointer) => {edits: import("./editor.js").Edit[], caption: string}} changeAt
 * @returns {Drag}
 */
export function captionedDrag(editor, changeAt) {
  /** @type {{caption: string, px: number, py: number} | null} */
  let shown = null;
  const drag = editor.drag((pointer) => {
    const { edits, caption } = changeAt(pointer);
    shown = { caption, px: pointer.px, py: pointer.py - (pointer.touch ? 56 : 26) };
    return edits;
  });
  return { ...drag, draw: (ctx) => shown && drawLabel(ctx, shown.caption, shown.px, shown.py) };
}

/**
 * @param {import("../core/room.js").Room} room @param {Editor} editor
 * @param {Body[]} bodies @param {Body} held the one under the pointer @param {Pointer} start
 */
export function moveBodies(room, editor, bodies, held, start) {
  const origins = bodies.map(({ id, x, y, fixed }) => ({ id, x, y, fixed }));
  const { x, y } = held;
  const swing = bodies.length === 1 && swinger(room, editor, held);
  return captionedDrag(editor, (pointer) => {
    const target = { x: x + pointer.x - start.x, y: y + pointer.y - start.y };
    // While time runs, a held body would otherwise gather speed.
    const stop = room.paused ? {} : { velocity: [0, 0], angular_velocity: 0 };
    const swung = swing && !pointer.shift && swing(target);
    if (swung) {
      return { edits: [updateBody(held.id, { ...swung.pose, ...stop })], caption: swung.caption };
    }
    const [toX, toY] = editor.snap(target);
    const edits = origins.map((from) => {
      const position = [toX + (from.x - x), toY + (from.y - y)];
      return updateBody(from.id, from.fixed ? { position } : { position, ...stop });
    });
    return { edits, caption: formatPoint([toX, toY]) };
  });
}

/**
 * A body that hangs from one fixed point swings about it, so that a pendulum keeps its length.
 * @param {import("../core/room.js").Room} room @param {Editor} editor @param {Body} body
 */
function swinger(room, editor, body) {
  const joints = [...room.joints.values()].filter(({ a, b }) => a === body.id || b === body.id);
  const [joint] = joints;
  if (body.fixed || joints.length !== 1 || joint.type === "spring") return null;
  const ends = room.endsOf(joint);
  const hangsByA = joint.a === body.id;
  const support = room.bodies.get((hangsByA ? joint.b : joint.a) ?? "");
  if (!ends || support?.fixed === false) return null;

  const [pivotX, pivotY] = ends[hangsByA ? 1 : 0];
  const [anchorX, anchorY] = (hangsByA ? joint.anchor_a : joint.anchor_b) ?? [0, 0];
  const offCenter = Math.hypot(anchorX, anchorY);
  const length = joint.type === "hinge" ? 0 : joint.length;
  if (length + offCenter === 0) return null;
  /** Counter-clockwise from straight down. @param {{x: number, y: number}} point */
  const bearingOf = ({ x, y }) => Math.atan2(x - pivotX, pivotY - y);
  const [startAngle, startBearing] = [body.angle, bearingOf(body)];

  return (/** @type {{x: number, y: number}} */ target) => {
    const reach = Math.hypot(target.x - pivotX, target.y - pivotY);
    if (joint.type === "rope" && reach < 0.8 * length) return null;
    const bearing = editor.snapAngle(bearingOf(target));
    const angle = startAngle + (offCenter > 0 ? bearing - startBearing : 0);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const position = [
      pivotX + length * Math.sin(bearing) - (cos * anchorX - sin * anchorY),
      pivotY - length * Math.cos(bearing) - (sin * anchorX + cos * anchorY),
    ];
    const caption = formatQuantity(Math.abs(toDegrees(bearing)), "°");
    return { pose: offCenter > 0 ? { position, angle } : { position }, caption };
  };
}
