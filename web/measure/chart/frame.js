/** The axes, grid and titles that every chart is drawn in. */

import { theme } from "../../core/theme.js";
import { markText } from "./axis.js";

/** @typedef {import("./axis.js").Axis} Axis */

/**
 * @typedef {object} Paper What a chart is drawn on, in CSS pixels.
 * @property {CanvasRenderingContext2D} context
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
  const { context } = paper;
  const { colors, font } = theme;
  context.font = `${FONT_SIZE}px ${font}`;
  const widths = yAxis.marks.map((mark) => context.measureText(markText(yAxis, mark)).width);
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

  context.textAlign = "center";
  context.textBaseline = "top";
  for (const mark of xAxis.marks) {
    context.fillStyle = mark === 0 ? colors.inkSoft : colors.gridStrong;
    context.fillRect(Math.round(frame.x(mark)), top, 1, bottom - top);
    context.fillStyle = colors.inkSoft;
    context.fillText(markText(xAxis, mark), frame.x(mark), bottom + 5);
  }
  context.textAlign = "right";
  context.textBaseline = "middle";
  for (const mark of yAxis.marks) {
    context.fillStyle = mark === 0 ? colors.inkSoft : colors.gridStrong;
    context.fillRect(left, Math.round(frame.y(mark)), right - left, 1);
    context.fillStyle = colors.inkSoft;
    context.fillText(markText(yAxis, mark), left - 5, frame.y(mark));
  }
  context.fillRect(left, top, 1, bottom - top);

  context.fillStyle = colors.ink;
  context.font = `600 ${FONT_SIZE}px ${font}`;
  context.textAlign = "center";
  if (titles.x) context.fillText(titles.x, (left + right) / 2, paper.height - 8);
  context.save();
  context.translate(9, paper.height / 2 - 8);
  context.rotate(-Math.PI / 2);
  context.fillText(titles.y, 0, 0, paper.height - 20);
  context.restore();
  return frame;
}
