/** The labels of the bodies and the scenery, clear of one another. */

import type { Camera } from "../canvas/camera.ts";
import { type Box, drawLabel, labelFont, overlap } from "../canvas/draw.ts";
import { clamp } from "../core/math.ts";
import type { Bodies } from "../joints/joint.ts";
import type { Scenery } from "./scenery.ts";

/** Pixels. */
const PADDING = 2;
const NARROW_VIEW = 500;

/**
 * A label lies inside a plain body that has the room, and above any other. If a label is there
 * first, it moves up a line, or under its body, or is left out.
 * @param words what a label of the scenery says
 * @param named whether the bodies' labels are wanted
 * @returns each as high as its font
 */
export function placeBodyLabels(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  bodies: Bodies,
  skipped: Set<string>,
  scenery: Scenery,
  words: (label: string) => string,
  named: boolean,
): (Box & { text: string; opacity: number })[] {
  const height = camera.width < NARROW_VIEW ? 11 : 14;
  const view = { x: 0, y: 0, width: camera.width, height: camera.height };
  const placed: ReturnType<typeof placeBodyLabels> = [];
  ctx.font = labelFont(height);
  const boxAt = (text: string, [x, y]: readonly number[]) => {
    const width = ctx.measureText(text).width + 2 * PADDING;
    return { x: camera.x(x) - width / 2, y: camera.y(y) - height / 2, width, height };
  };
  const place = (box: Box, tops: number[], text: string, opacity: number) => {
    // One at the edge stays whole.
    const x = overlap(box, view) ? clamp(box.x, 0, view.width - box.width) : box.x;
    const free = tops
      .map((y) => ({ ...box, x, y }))
      .find((one) => one.y >= 0 && overlap(one, view) && !placed.some((it) => overlap(one, it)));
    if (free) placed.push({ ...free, text, opacity });
  };
  for (const { text, at } of scenery.labels(bodies)) {
    const box = boxAt(words(text), at);
    place(box, [box.y, box.y - height - PADDING, box.y + height + PADDING], words(text), 1);
  }
  for (const body of named ? bodies.values() : []) {
    const { label: text, opacity, outline } = body;
    if (!text || !body.placed || skipped.has(body.id) || scenery.relabels(body.id)) continue;
    const box = boxAt(text, [body.x, body.y]);
    const { y, width } = box;
    const fits =
      outline.width * camera.scale > width + 8 && outline.height * camera.scale > 2 * height;
    const outside = body.halfExtent[1] * camera.scale + 0.8 * height;
    const usual = body.fixed || (fits && !scenery.of(body.id)) ? y : y - outside;
    place(box, [usual, usual - height - PADDING, y + outside], text, opacity);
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
