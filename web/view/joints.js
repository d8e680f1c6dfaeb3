/** Rods, ropes, springs and hinges, each with a shape of its own. */
import { clamp } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { drawKnob, strokeLine } from "./draw.js";

/** @typedef {import("../core/body.js").Point} Point */
/** @typedef {import("./camera.js").Camera} Camera */

/** @param {CanvasRenderingContext2D} ctx @param {Camera} camera @param {import("../core/room.js").Room} room */
export function drawJoints(ctx, camera, room) {
  for (const joint of room.joints.values()) {
    const ends = room.endsOf(joint);
    if (ends) drawJoint(ctx, camera, joint, ends);
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Camera} camera
 * @param {{type: string, length: number, b?: string | null}} joint @param {[Point, Point]} ends
 */
export function drawJoint(ctx, camera, { type, length, b }, ends) {
  const { ink, canvas, fixed } = theme.colors;
  const [from, to] = ends.map((end) => camera.toScreen(end));
  // Thinner on a phone's small view.
  const weight = clamp(Math.min(camera.width, 1.8 * camera.height) / 900, 0.5, 1);
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.strokeStyle = ink;
  ctx.lineWidth = 2.5 * weight;

  if (type === "hinge") {
    drawKnob(ctx, from, 7 * weight, canvas);
    drawKnob(ctx, from, 1.5 * weight, ink);
    return;
  }
  if (type === "rod") {
    strokeLine(ctx, from, to, { color: ink, width: 6 * weight });
    strokeLine(ctx, from, to, { color: fixed, width: 2 * weight });
  } else if (type === "rope") {
    strokeRope(ctx, from, to, length * camera.scale);
  } else {
    strokeSpring(ctx, from, to, length * camera.scale, 9 * weight);
  }
  drawKnob(ctx, from, 3.5 * weight, canvas);
  if (b) drawKnob(ctx, to, 3.5 * weight, canvas);
  else drawWorldPin(ctx, to, 6 * weight);
}

/** @param {CanvasRenderingContext2D} ctx @param {Point} point @param {number} size */
function drawWorldPin(ctx, [x, y], size) {
  ctx.fillStyle = theme.colors.ink;
  ctx.fillRect(x - size, y - size, 2 * size, 2 * size);
  drawKnob(ctx, [x, y], size * 0.6, theme.colors.canvas);
}

/** @param {CanvasRenderingContext2D} ctx @param {Point} from @param {Point} to @param {number} length */
function strokeRope(ctx, [x0, y0], [x1, y1], length) {
  const span = Math.hypot(x1 - x0, y1 - y0);
  // Rounding in frames must not make a taut rope tremble.
  const slack = Math.max(0, length - span - 1);
  // A parabola with sag s is about 8s² / (3·span) longer than its span.
  const sag = Math.max(Math.sqrt((3 * span * slack) / 8), slack / 2);
  const [alongX, alongY] = span > 0 ? [(x1 - x0) / span, (y1 - y0) / span] : [1, 0];
  const side = alongX < 0 ? -2 * sag : 2 * sag;
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.quadraticCurveTo((x0 + x1) / 2 - alongY * side, (y0 + y1) / 2 + alongX * side, x1, y1);
  ctx.stroke();
}

/**
 * The number of coils comes from the natural length, so they spread as it stretches.
 * @param {CanvasRenderingContext2D} ctx @param {Point} from @param {Point} to
 * @param {number} length @param {number} breadth
 */
function strokeSpring(ctx, [x0, y0], [x1, y1], length, breadth) {
  const span = Math.hypot(x1 - x0, y1 - y0);
  const bends = 2 * clamp(Math.round(length / (2 * breadth)), 4, 16);
  const lead = Math.min(span / 6, 2 * breadth);
  ctx.save();
  ctx.translate(x0, y0);
  ctx.rotate(Math.atan2(y1 - y0, x1 - x0));
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.lineTo(lead, 0);
  for (let bend = 0; bend < bends; bend++) {
    ctx.lineTo(lead + ((bend + 0.5) / bends) * (span - 2 * lead), bend % 2 ? breadth : -breadth);
  }
  ctx.lineTo(span - lead, 0);
  ctx.lineTo(span, 0);
  ctx.stroke();
  ctx.restore();
}
