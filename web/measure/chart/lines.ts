/** The strokes of a graph. */

import { TURN } from "../../core/math.ts";
import { theme } from "../../core/theme.ts";

/** Lines differ in more than colour, and two that coincide both show. */
export const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3]];

/**
 * Joins the points, with a gap at each NaN. Many points in one pixel column are drawn as their
 * extremes, which is quick and keeps every spike.
 */
export function drawLine(
  ctx: CanvasRenderingContext2D,
  frame: { x: (value: number) => number; y: (value: number) => number },
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  { color, dash, width = 2.25 }: { color: string; dash: number[]; width?: number },
) {
  ctx.beginPath();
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
    if (!joined) ctx.moveTo(frame.x(xs[first]), frame.y(ys[first]));
    joined = true;
    let drawn = -1;
    for (const at of [first, Math.min(low, high), Math.max(low, high), i - 1]) {
      if (at !== drawn) ctx.lineTo(frame.x(xs[at]), frame.y(ys[at]));
      drawn = at;
    }
  }
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.lineJoin = "bevel";
  ctx.setLineDash(dash);
  ctx.stroke();
  ctx.setLineDash([]);
}

export function drawDot(ctx: CanvasRenderingContext2D, x: number, y: number, color: string) {
  ctx.beginPath();
  ctx.arc(x, y, 4, 0, TURN);
  ctx.fillStyle = color;
  ctx.fill();
  ctx.strokeStyle = theme.colors.surface;
  ctx.lineWidth = 1.5;
  ctx.stroke();
}
