/** Arrows and labels in the house style. All measures are CSS pixels. */

import { TURN } from "../core/math.ts";
import { isolated } from "../core/text.ts";
import { theme } from "../core/theme.ts";

export type Box = { x: number; y: number; width: number; height: number };

export function overlap(a: Box, b: Box) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Start a path round a box. The canvas's own `roundRect` needs iOS 16. */
export function traceRoundBox(
  ctx: CanvasRenderingContext2D,
  { x, y, width, height }: Box,
  radius: number,
) {
  const [right, bottom] = [x + width, y + height];
  ctx.beginPath();
  ctx.moveTo(x + radius, y);
  ctx.arcTo(right, y, right, bottom, radius);
  ctx.arcTo(right, bottom, x, bottom, radius);
  ctx.arcTo(x, bottom, x, y, radius);
  ctx.arcTo(x, y, right, y, radius);
}

/** Give a canvas as many pixels as it covers, and a context in CSS pixels. This also clears it. */
export function freshContext(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  ratio = devicePixelRatio,
) {
  canvas.width = Math.round(width * ratio);
  canvas.height = Math.round(height * ratio);
  const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;
  ctx.scale(canvas.width / width, canvas.height / height);
  return ctx;
}

export const labelFont = (size: number) => `650 ${size}px ${theme.font}`;

/** Text with a halo of the canvas colour, so that it reads over anything. */
export function drawLabel(
  ctx: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  {
    color,
    align = "center",
    size = 14,
  }: { color?: string; align?: CanvasTextAlign; size?: number } = {},
) {
  ctx.save();
  ctx.font = labelFont(size);
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = 2 + size / 6;
  ctx.strokeStyle = theme.colors.canvas;
  ctx.strokeText(isolated(text), x, y);
  ctx.fillStyle = color ?? theme.colors.ink;
  ctx.fillText(isolated(text), x, y);
  ctx.restore();
}

/**
 * A reading for the back of the room: light text on a plate of ink, kept left of `right`.
 * @returns what it covers
 */
export function drawPlate(
  ctx: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  { size, right }: { size: number; right: number },
): Box {
  ctx.save();
  ctx.font = `700 ${size}px ${theme.font}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  const [width, height] = [ctx.measureText(text).width + 1.2 * size, 1.6 * size];
  const box = { x: Math.min(x - width / 2, right - width), y: y - height / 2, width, height };
  traceRoundBox(ctx, box, height / 2);
  ctx.fillStyle = theme.colors.ink;
  ctx.fill();
  ctx.fillStyle = theme.colors.canvas;
  ctx.fillText(isolated(text), box.x + width / 2, y + size * 0.04);
  ctx.restore();
  return box;
}

/** An arrow whose tip is exactly at (x1, y1). */
export function drawArrow(
  ctx: CanvasRenderingContext2D,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  {
    color,
    width = 3,
    dashed,
    outline,
  }: { color: string; width?: number; dashed?: boolean; outline?: string },
) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (!(length >= 1)) return;
  const cos = (x1 - x0) / length;
  const sin = (y1 - y0) / length;
  const head = Math.min(7 + 1.9 * width, length * 0.7);
  const neck = length - head;
  const shaft = Math.min(width, head * 0.6) / 2;

  ctx.save();
  ctx.transform(cos, sin, -sin, cos, x0, y0);
  ctx.beginPath();
  ctx.moveTo(neck, shaft);
  ctx.lineTo(neck, head * 0.55);
  ctx.lineTo(length, 0);
  ctx.lineTo(neck, -head * 0.55);
  ctx.lineTo(neck, -shaft);
  if (!dashed) {
    ctx.lineTo(0, -shaft);
    ctx.lineTo(0, shaft);
  }
  ctx.closePath();
  ctx.lineJoin = "round";
  ctx.lineWidth = 3;
  ctx.strokeStyle = outline ?? theme.colors.canvas;
  ctx.stroke();
  ctx.fillStyle = color;
  ctx.fill();
  if (dashed)
    strokeLine(ctx, [0, 0], [neck, 0], { color, width, dash: [2.5 * width, 1.5 * width] });
  ctx.restore();
}

export function strokeLine(
  ctx: CanvasRenderingContext2D,
  [x0, y0]: readonly number[],
  [x1, y1]: readonly number[],
  { color, width, dash = [] }: { color: string; width: number; dash?: number[] },
) {
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.lineTo(x1, y1);
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.setLineDash(dash);
  ctx.stroke();
  ctx.setLineDash([]);
}

/** A small disc with an ink outline: a pin, a handle or a hand. */
export function drawKnob(
  ctx: CanvasRenderingContext2D,
  [x, y]: readonly number[],
  radius: number,
  fill: string,
) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TURN);
  ctx.fillStyle = fill;
  ctx.fill();
  ctx.lineWidth = 2;
  ctx.strokeStyle = theme.colors.ink;
  ctx.stroke();
}
