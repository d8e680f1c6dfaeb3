/** The strokes of a graph. */
import { theme } from "../../core/theme.js";

/** Lines differ in more than colour, and two that coincide both show. */
export const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3]];

/**
 * Joins the points, with a gap at each NaN. Many points in one pixel column are drawn as their
 * extremes, which is quick and keeps every spike.
 * @param {CanvasRenderingContext2D} context
 * @param {{x: (value: number) => number, y: (value: number) => number}} frame
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 * @param {{color: string, dash: number[], width?: number}} style
 */
export function drawLine(context, frame, xs, ys, { color, dash, width = 2.25 }) {
  context.beginPath();
  let joined = false;
  for (let i = 0; i < xs.length; ) {
    const column = Math.floor(frame.x(xs[i]));
    if (Number.isNaN(column + ys[i])) {
      joined = false;
      i++;
      continue;
    }
    const first = i;
    let low = i;
    let high = i;
    for (; Math.floor(frame.x(xs[i])) === column && !Number.isNaN(ys[i]); i++) {
      if (ys[i] < ys[low]) low = i;
      if (ys[i] > ys[high]) high = i;
    }
    if (!joined) context.moveTo(frame.x(xs[first]), frame.y(ys[first]));
    joined = true;
    let drawn = -1;
    for (const at of [first, Math.min(low, high), Math.max(low, high), i - 1]) {
      if (at !== drawn) context.lineTo(frame.x(xs[at]), frame.y(ys[at]));
      drawn = at;
    }
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.lineJoin = "bevel";
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {string} color */
export function drawDot(context, x, y, color) {
  context.beginPath();
  context.arc(x, y, 4, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
  context.strokeStyle = theme.colors.surface;
  context.lineWidth = 1.5;
  context.stroke();
}
