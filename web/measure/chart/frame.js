/** The axes, grid and titles that every chart is drawn in. */
import { theme } from "../../core/theme.js";
import { markText } from "./axis.js";

/** @typedef {import("./axis.js").Axis} Axis */

/**
 * @typedef {object} Paper What a chart is drawn on, in CSS pixels.
 * @property {CanvasRenderingContext2D} ctx
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Frame The area inside the axes, and the way between values and pixels.
 * @property {number} left
 * @property {number} right
 * @property {number} top
 * @property {number} bottom
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 * @property {(pixel: number) => number} valueAtX
 */

const FONT_SIZE = 12;
const MARGIN = { top: 8, right: 14, bottom: 36, left: 24 };
const MIN_MARK_WIDTH = 24;

/**
 * How many intervals between marks fit along each axis.
 * @param {Paper} paper
 */
export function roomForMarks({ width, height }) {
  return { across: Math.floor((width - 70) / 40), up: Math.floor((height - 44) / 22) };
}

/**
 * @param {Paper} paper
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @param {{x?: string, y: string}} titles
 * @returns {Frame}
 */
export function drawFrame(paper, xAxis, yAxis, titles) {
  const { ctx } = paper;
  const { colors, font } = theme;
  ctx.font = `${FONT_SIZE}px ${font}`;
  const widths = yAxis.marks.map((mark) => ctx.measureText(markText(yAxis, mark)).width);
  const left = MARGIN.left + Math.ceil(Math.max(MIN_MARK_WIDTH, ...widths)) + 2;
  const right = paper.width - MARGIN.right;
  const { top } = MARGIN;
  const bottom = paper.height - MARGIN.bottom + (titles.x ? 0 : FONT_SIZE + 2);
  const xScale = (right - left) / (xAxis.max - xAxis.min);
  const yScale = (bottom - top) / (yAxis.max - yAxis.min);
  /** @type {Frame} */
  const frame = {
    left,
    right,
    top,
    bottom,
    x: (value) => left + (value - xAxis.min) * xScale,
    y: (value) => bottom - (value - yAxis.min) * yScale,
    valueAtX: (pixel) => xAxis.min + (pixel - left) / xScale,
  };

  ctx.textAlign = "center";
  ctx.textBaseline = "top";
  for (const mark of xAxis.marks) {
    ctx.fillStyle = mark === 0 ? colors.inkSoft : colors.gridStrong;
    ctx.fillRect(Math.round(frame.x(mark)), top, 1, bottom - top);
    ctx.fillStyle = colors.inkSoft;
    ctx.fillText(markText(xAxis, mark), frame.x(mark), bottom + 5);
  }
  ctx.textAlign = "right";
  ctx.textBaseline = "middle";
  for (const mark of yAxis.marks) {
    ctx.fillStyle = mark === 0 ? colors.inkSoft : colors.gridStrong;
    ctx.fillRect(left, Math.round(frame.y(mark)), right - left, 1);
    ctx.fillStyle = colors.inkSoft;
    ctx.fillText(markText(yAxis, mark), left - 5, frame.y(mark));
  }
  ctx.fillRect(left, top, 1, bottom - top);

  ctx.fillStyle = colors.ink;
  ctx.font = `600 ${FONT_SIZE}px ${font}`;
  ctx.textAlign = "center";
  if (titles.x) ctx.fillText(titles.x, (left + right) / 2, paper.height - 8);
  ctx.save();
  ctx.translate(9, paper.height / 2 - 8);
  ctx.rotate(-Math.PI / 2);
  ctx.fillText(titles.y, 0, 0, paper.height - 20);
  ctx.restore();
  return frame;
}
