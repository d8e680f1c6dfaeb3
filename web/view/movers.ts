/** Marks a fixed body that has a motion, with arrows as in a textbook. */

import type { Camera } from "../canvas/camera.ts";
import { drawArrow } from "../canvas/draw.ts";
import { clamp, type Point } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { Body } from "../room/body.ts";
import { stepped } from "../shapes/arcs.ts";

// In pixels, on a view that is not narrow.
const LENGTH = 40;
const GAP = 13;
const FULL_WIDTH = 800;

/** In CSS pixels. */
export function drawMover(ctx: CanvasRenderingContext2D, camera: Camera, body: Body) {
  const { velocity, angular_velocity: spin, schedule } = body.fields.motion ?? {};
  const size = clamp(camera.width / FULL_WIDTH, 0.55, 1);
  const style = { color: theme.colors.ink, width: 2.5 * size };
  const factors = schedule?.points?.map(([, factor]) => factor) ?? (schedule ? [-1, 1] : [1]);
  const senses = [-1, 1].filter((sense) => factors.some((factor) => sense * factor > 0));
  const centre = camera.toScreen([body.x, body.y]);
  if (velocity?.some(Boolean)) {
    const heading = Math.atan2(-velocity[1], velocity[0]);
    const [across, up] = body.halfExtent.map((half) => half * camera.scale + GAP * size);
    const isUpright = Math.abs(velocity[1]) > Math.abs(velocity[0]);
    const middle: Point = isUpright ? [centre[0] + across, centre[1]] : [centre[0], centre[1] + up];
    const end = (sense: number) => stepped(middle, heading, (sense * LENGTH * size) / 2);
    for (const sense of senses) {
      drawArrow(ctx, ...(senses.length > 1 ? middle : end(-sense)), ...end(sense), style);
    }
  }
  if (!spin) return;
  const radius =
    (Math.min(body.outline.width, body.outline.height) / 2) * camera.scale + 1.3 * GAP * size;
  const sweep = Math.min((0.6 * LENGTH * size) / radius, 2);
  const rim = (angle: number) => stepped(centre, -Math.PI / 2 - angle, radius);
  ctx.beginPath();
  ctx.arc(...centre, radius, -Math.PI / 2 - sweep, -Math.PI / 2 + sweep);
  Object.assign(ctx, { strokeStyle: style.color, lineWidth: style.width });
  ctx.stroke();
  for (const sense of senses.map((sense) => sense * Math.sign(spin))) {
    const tip = sense * (sweep + (GAP * size) / radius);
    drawArrow(ctx, ...rim(sense * sweep * 0.9), ...rim(tip), style);
  }
}
