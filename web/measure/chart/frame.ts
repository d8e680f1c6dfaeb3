/** The axes, grid and titles that every chart is drawn in. */

import { theme } from "../../core/theme.ts";
import { type Axis, markText } from "./axis.ts";

/** What a chart is drawn on, in CSS pixels. */
export interface Paper {
  ctx: CanvasRenderingContext2D;
  width: number;
  height: number;
}

/** The area inside the axes, and the way between values and pixels. */
export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: (value: number) => number;
  y: (value: number) => number;
  valueAtX: (pixel: number) => number;
}

const FONT_SIZE = 12;
const MARGIN = { top: 8, right: 14, bottom: 36, left: 24 };
const MIN_MARK_WIDTH = 24;
const MARK_GAP = 6;
/** Of its own width. An axis that has less room for its title gives the unit alone. */
const NARROWEST_TITLE = 0.7;

/** How many intervals between marks fit along each axis. */
export function roomForMarks({ width, height }: Paper) {
  return { across: Math.floor((width - 70) / 40), up: Math.floor((height - 44) / 22) };
}

export function drawFrame(
  paper: Paper,
  xAxis: Axis,
  yAxis: Axis,
  titles: { x?: string; y: string },
): Frame {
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
  const frame: Frame = {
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
  // Long marks, as with a power of ten, are written only at every second or third line.
  const widest = Math.max(
    ...xAxis.marks.map((mark) => ctx.measureText(markText(xAxis, mark)).width),
  );
  const every = Math.ceil((widest + MARK_GAP) / (xAxis.step * xScale));
  for (const mark of xAxis.marks) {
    ctx.fillStyle = mark === 0 ? colors.inkSoft : colors.gridStrong;
    ctx.fillRect(Math.round(frame.x(mark)), top, 1, bottom - top);
    ctx.fillStyle = colors.inkSoft;
    const text = markText(xAxis, mark);
    const x = Math.min(frame.x(mark), paper.width - ctx.measureText(text).width / 2);
    if (Math.round(mark / xAxis.step) % every === 0) ctx.fillText(text, x, bottom + 5);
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
  const room = paper.height - 20;
  const isLegible = ctx.measureText(titles.y).width * NARROWEST_TITLE <= room;
  const unit = /\((.+)\)\W?$/.exec(titles.y)?.[1];
  ctx.fillText(isLegible ? titles.y : (unit ?? titles.y), 0, 0, room);
  ctx.restore();
  return frame;
}
