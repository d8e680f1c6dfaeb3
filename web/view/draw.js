/** Arrows and labels in the house style. All measures are CSS pixels. */
import { TURN } from "../core/numbers.js";
import { theme } from "../core/theme.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {number} size */
export const labelFont = (size) => `650 ${size}px ${theme.font}`;

/**
 * Text with a halo of the canvas colour, so that it reads over anything.
 * @param {CanvasRenderingContext2D} ctx @param {string} text @param {number} x @param {number} y
 * @param {{color?: string, align?: CanvasTextAlign, size?: number}} [style]
 */
export function drawLabel(ctx, text, x, y, { color, align = "center", size = 14 } = {}) {
  ctx.save();
  ctx.font = labelFont(size);
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = 2 + size / 6;
  ctx.strokeStyle = theme.colors.canvas;
  ctx.strokeText(text, x, y);
  ctx.fillStyle = color ?? theme.colors.ink;
  ctx.fillText(text, x, y);
  ctx.restore();
}

/**
 * A reading for the back of the room: light text on a plate of ink, kept left of `right`.
 * @param {CanvasRenderingContext2D} ctx @param {string} text @param {number} x @param {number} y
 * @param {{size: number, right: number}} style @returns {Box} what it covers
 */
export function drawPlate(ctx, text, x, y, { size, right }) {
  ctx.save();
  ctx.font = `700 ${size}px ${theme.font}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  const [width, height] = [ctx.measureText(text).width + 1.2 * size, 1.6 * size];
  const box = { x: Math.min(x - width / 2, right - width), y: y - height / 2, width, height };
  ctx.beginPath();
  ctx.roundRect(box.x, box.y, width, height, height / 2);
  ctx.fillStyle = theme.colors.ink;
  ctx.fill();
  ctx.fillStyle = theme.colors.canvas;
  ctx.fillText(text, box.x + width / 2, y + size * 0.04);
  ctx.restore();
  return box;
}

/**
 * An arrow whose tip is exactly at (x1, y1).
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1
 * @param {{color: string, width?: number, dashed?: boolean, outline?: string}} style
 */
export function drawArrow(ctx, x0, y0, x1, y1, { color, width = 3, dashed, outline }) {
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

/**
 * @param {CanvasRenderingContext2D} ctx @param {readonly number[]} from @param {readonly number[]} to
 * @param {{color: string, width: number, dash?: number[]}} style
 */
export function strokeLine(ctx, [x0, y0], [x1, y1], { color, width, dash = [] }) {
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.lineTo(x1, y1);
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.setLineDash(dash);
  ctx.stroke();
  ctx.setLineDash([]);
}

/**
 * A small disc with an ink outline: a pin, a handle or a hand.
 * @param {CanvasRenderingContext2D} ctx @param {readonly number[]} center
 * @param {number} radius @param {string} fill
 */
export function drawKnob(ctx, [x, y], radius, fill) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TURN);
  ctx.fillStyle = fill;
  ctx.fill();
  ctx.lineWidth = 2;
  ctx.strokeStyle = theme.colors.ink;
  ctx.stroke();
}
