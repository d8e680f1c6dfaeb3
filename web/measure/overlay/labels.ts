/** Places labels beside the things they name, on screen and clear of one another. */

import { type Box, labelFont, overlap, traceRoundBox } from "../../canvas/draw.ts";
import { clamp } from "../../core/math.ts";
import { isolated } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";

export type Label = { text: string; color: string; x: number; y: number; direction: number };
/** Pixels. */
const GAP = 4;
const HEIGHT = 19;
const PADDING = 4;
const SMALL_VIEW = 300;
/** A point this far outside the view still gets its label, at the edge. */
const OFF_VIEW = 120;
/** Directions to try, in radians from the preferred one. */
const TURNS = [0, 0.3, -0.3, 0.8, -0.8, 1.57, -1.57];
/** Extra distances to try, in pixels. */
const REACHES = [0, 10, 22, 38];

/**
 * The free place nearest to the preferred one, or null in a crowd: no label beats a tangle.
 * @param label its `direction` is the preferred side of its point, in radians on screen
 */
function placeLabel(
  label: Label,
  width: number,
  view: { width: number; height: number },
  taken: Box[],
): Box | null {
  for (const reach of REACHES) {
    for (const turn of TURNS) {
      const dx = Math.cos(label.direction + turn);
      const dy = Math.sin(label.direction + turn);
      const away = Math.min(width / 2 / Math.abs(dx), HEIGHT / 2 / Math.abs(dy)) + GAP + reach;
      const box = {
        x: clamp(label.x + dx * away - width / 2, 0, view.width - width),
        y: clamp(label.y + dy * away - HEIGHT / 2, 0, view.height - HEIGHT),
        width,
        height: HEIGHT,
      };
      if (!taken.some((other) => overlap(box, other))) return box;
    }
  }
  return null;
}

/**
 * Each on a plate of the canvas colour, which keeps its contrast over any body.
 * @param obstacles kept clear where there is room
 * @param reserved always kept clear
 * @param trails kept clear where the obstacles leave room
 * @returns what they cover
 */
export function drawLabels(
  ctx: CanvasRenderingContext2D,
  view: { width: number; height: number },
  labels: Label[],
  obstacles: Box[] = [],
  reserved: Box[] = [],
  trails: Box[] = [],
) {
  const taken = [...reserved];
  ctx.font = labelFont(Math.min(view.width, view.height) < SMALL_VIEW ? 11 : 13);
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  for (const label of labels) {
    const { text, color, x, y } = label;
    if (x < -OFF_VIEW || y < -OFF_VIEW || x > view.width + OFF_VIEW || y > view.height + OFF_VIEW)
      continue;
    // Measured with one digit throughout, so that a label does not shake as its value changes.
    const width = ctx.measureText(text.replace(/\d/g, "0")).width + 2 * PADDING;
    const reach = width + GAP + Math.max(...REACHES) + HEIGHT;
    const near = trails.filter((box) => Math.hypot(box.x - x, box.y - y) < reach);
    const box =
      placeLabel(label, width, view, [...taken, ...obstacles, ...near]) ??
      placeLabel(label, width, view, [...taken, ...obstacles]) ??
      placeLabel(label, width, view, taken);
    if (!box) continue;
    taken.push(box);
    traceRoundBox(ctx, box, 6);
    ctx.fillStyle = theme.colors.canvas;
    ctx.globalAlpha = 0.92;
    ctx.fill();
    ctx.globalAlpha = 1;
    ctx.fillStyle = color;
    ctx.fillText(isolated(text), box.x + width / 2, box.y + HEIGHT / 2 + 0.5);
  }
  return taken.slice(reserved.length);
}
