/**
 * Paints the bodies, thousands at a time.
 *
 * An outline is the shape filled in ink under a slightly smaller one in colour. Browsers draw
 * plain circles and rectangles on a fast path, which strokes and long paths miss: this takes two
 * thirds of the time of fill and stroke. The cost is by the fill more than by the pixel, so the
 * small bodies of a crowd get one each, and a seam of paper parts them in place of an outline.
 */

import type { Camera } from "../canvas/camera.ts";
import { clamp } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { Bodies } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import { drawMover } from "./movers.ts";
import { drawPieces, type Scenery } from "./scenery.ts";

// All in CSS pixels, of half a body's smaller side.

const LEAST_OUTLINED = 2.5;

const HATCH_GAP = 10;
const LEAST_OUTLINED_IN_CROWD = 14;
const SEAM = 0.5;
/** Pixels of radius. A named body stays in sight as a town does on a map, such as the Moon. */
const LEAST_NAMED = 5;
/** More bodies than this are a crowd. */
export const CROWD = 1000;

export function colorOf(body: Body, { fixed, bodies } = theme.colors) {
  return body.color ?? (body.fixed ? fixed : bodies[body.hue % bodies.length]);
}

/** @param ratio device pixels to a CSS pixel */
export function drawBodies(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  bodies: Bodies,
  ratio: number,
  scenery: Scenery,
) {
  const { scale, width, height } = camera;
  const { colors } = theme;
  const crowded = bodies.size > CROWD;
  for (const fixed of [true, false]) {
    for (const body of bodies.values()) {
      if (body.fixed !== fixed) continue;
      const x = camera.x(body.x);
      const y = camera.y(body.y);
      const { outline } = body;
      const reach = outline.radius * scale;
      const drawing = scenery.of(body.id);
      const isInView = x > -reach && x < width + reach && y > -reach && y < height + reach;
      // A drawing may reach beyond the outline.
      if (!(drawing ? body.placed : isInView)) continue;

      const size = (Math.min(outline.width, outline.height) * scale) / 2;
      const plain = crowded && !fixed && size < LEAST_OUTLINED_IN_CROWD;
      // A circle that is not turned is quicker to draw, and looks the same without its spoke.
      const angle = plain && outline.round ? 0 : body.angle;
      const cos = Math.cos(angle) * ratio;
      const sin = Math.sin(angle) * ratio;
      ctx.setTransform(cos, -sin, sin, cos, x * ratio, y * ratio);
      if (body.opacity < 1) ctx.globalAlpha = body.opacity;
      if (drawing) {
        drawPieces(ctx, camera, drawing, [outline.width, outline.height], colorOf(body, colors));
      } else if (outline.paint) {
        outline.paint(ctx, scale, body.color);
      } else if (plain) {
        ctx.fillStyle = colorOf(body, colors);
        outline.fill(ctx, scale, SEAM);
      } else {
        const enlarged = body.label ? Math.max(1, LEAST_NAMED / reach) : 1;
        paintOutlined(ctx, body, scale * enlarged, size * enlarged);
      }
      if (body.opacity < 1) ctx.globalAlpha = 1;
      if (fixed && body.fields.motion && !drawing) {
        ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
        drawMover(ctx, camera, body);
      }
    }
  }
}

/** @param size pixels, of half its smaller side */
function paintOutlined(ctx: CanvasRenderingContext2D, body: Body, scale: number, size: number) {
  const { ink } = theme.colors;
  const { outline } = body;
  const thin = size < LEAST_OUTLINED;
  // A thin wall in pale grey would vanish.
  ctx.fillStyle = thin && !body.fixed ? colorOf(body) : ink;
  outline.fill(ctx, scale, 0);
  if (thin) return;
  const line = clamp(Math.min(size / 3, ((outline.width + outline.height) * scale) / 24), 1, 2.5);
  ctx.fillStyle = colorOf(body);
  outline.fill(ctx, scale, line);
  ctx.fillStyle = body.fixed ? hatchingFor(ctx) : ink;
  if (body.fixed) outline.fill(ctx, scale, 0);
  else outline.mark?.(ctx, scale, line);
}

let hatching: { ink: string; pattern: CanvasPattern | null } = { ink: "", pattern: null };

/** Fixed bodies are hatched, as in a textbook's diagram. */
function hatchingFor(ctx: CanvasRenderingContext2D) {
  const { ink } = theme.colors;
  if (hatching.ink !== ink) {
    // Drawn at twice the size, for dense screens.
    const tile = document.createElement("canvas");
    tile.width = tile.height = 2 * HATCH_GAP;
    const pen = tile.getContext("2d") as CanvasRenderingContext2D;
    pen.globalAlpha = 0.3;
    pen.fillStyle = ink;
    pen.fillRect(0, 0, 3, tile.height);
    const pattern = ctx.createPattern(tile, "repeat");
    pattern?.setTransform(new DOMMatrix().rotate(45).scale(0.4));
    hatching = { ink, pattern };
  }
  return hatching.pattern ?? "transparent";
}
