/** Light gates: a lamp and a sensor, with the beam between them. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel, strokeLine, traceRoundBox } from "../canvas/draw.ts";
import { clamp } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { GateSpec } from "../generated/protocol.ts";

/** Pixels. */
const [LEAST_HOUSING, MOST_HOUSING] = [5, 14];

/** @param nameOf without it they are not labelled */
export function drawGates(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  gates: GateSpec[],
  nameOf?: (id: string) => string,
) {
  const { ink, danger } = theme.colors;
  for (const { id, ends } of gates) {
    const [a, b] = ends.map((end) => camera.toScreen(end));
    const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
    const size = clamp(length / 4, LEAST_HOUSING, MOST_HOUSING);
    ctx.save();
    ctx.translate(...a);
    ctx.rotate(Math.atan2(b[1] - a[1], b[0] - a[0]));
    strokeLine(ctx, [0, 0], [length, 0], { color: danger, width: 2, dash: [4, 3] });
    ctx.fillStyle = ink;
    for (const x of [-size, length]) {
      traceRoundBox(ctx, { x, y: -size / 2, width: size, height: size }, size / 4);
      ctx.fill();
    }
    ctx.restore();
    if (!nameOf || !id) continue;
    // Beyond its upper end, or left of its left one.
    const isUpright = Math.abs(b[1] - a[1]) > Math.abs(b[0] - a[0]);
    const [x, y] = a[isUpright ? 1 : 0] < b[isUpright ? 1 : 0] ? a : b;
    if (isUpright) drawLabel(ctx, nameOf(id), x, y - size - 10, { size: 13 });
    else drawLabel(ctx, nameOf(id), x - size - 6, y, { size: 13, align: "right" });
  }
}
