/** The bodies' own labels, clear of one another. */

import type { Camera } from "../canvas/camera.ts";
import { type Box, drawLabel, labelFont, overlap } from "../canvas/draw.ts";
import type { Bodies } from "../joints/joint.ts";

/** Pixels. */
const PADDING = 2;
const NARROW_VIEW = 500;

/**
 * A label lies inside a body that has the room, and above one that has not. If another is there
 * first, it moves up a line, or under its body, or is left out.
 * @returns each as high as its font
 */
export function placeBodyLabels(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  bodies: Bodies,
  skipped: Set<string>,
): (Box & { text: string; opacity: number })[] {
  const height = camera.width < NARROW_VIEW ? 11 : 14;
  const view = { x: 0, y: 0, width: camera.width, height: camera.height };
  const placed: ReturnType<typeof placeBodyLabels> = [];
  ctx.font = labelFont(height);
  for (const body of bodies.values()) {
    const { label: text, opacity, outline } = body;
    if (!text || !body.placed || skipped.has(body.id)) continue;
    const width = ctx.measureText(text).width + 2 * PADDING;
    const [x, y] = [camera.x(body.x) - width / 2, camera.y(body.y) - height / 2];
    const fits =
      outline.width * camera.scale > width + 8 && outline.height * camera.scale > 2 * height;
    const outside = body.halfExtent[1] * camera.scale + 0.8 * height;
    const usual = body.fixed || fits ? y : y - outside;
    const box = [usual, usual - height - PADDING, y + outside]
      .map((top) => ({ x, y: top, width, height }))
      .find((one) => one.y >= 0 && overlap(one, view) && !placed.some((it) => overlap(one, it)));
    if (box) placed.push({ ...box, text, opacity });
  }
  return placed;
}

export function drawBodyLabels(
  ctx: CanvasRenderingContext2D,
  labels: ReturnType<typeof placeBodyLabels>,
) {
  for (const { text, opacity, x, y, width, height } of labels) {
    ctx.globalAlpha = opacity;
    drawLabel(ctx, text, x + width / 2, y + height / 2, { size: height });
  }
}
