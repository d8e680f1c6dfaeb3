/** A body's outline on a canvas, for whatever rings, previews or echoes one. */

import type { Camera } from "../canvas/camera.ts";
import type { Pose } from "../core/math.ts";
import type { Outline } from "./shape.ts";

/** Start a path along an outline at some pose, `gap` pixels outside it. */
export function traceBody(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  { outline, x, y, angle }: Pose & { outline: Outline },
  gap = 0,
) {
  ctx.save();
  ctx.translate(camera.x(x), camera.y(y));
  ctx.rotate(-angle);
  ctx.beginPath();
  outline.trace(ctx, camera.scale, gap);
  ctx.restore();
}
