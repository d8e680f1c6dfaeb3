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
const MARGIN = { top: 8, right: 14, bottom: 36, left: 8 };
/** What an axis's title takes, across its line. */
const TITLE_ROOM = 16;
const MIN_MARK_WIDTH = 24;
const MARK_GAP = 6;
/** Of its own width. A title that would be squeezed more lies above its axis instead. */
const NARROWEST_TITLE = 0.8;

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
  const titleFont = `600 ${FONT_SIZE}px ${font}`;
  ctx.font = titleFont;
  const room = paper.height - 20;
  const isUpright = ctx.measureText(titles.y).width * NARROWEST_TITLE <= room;
  ctx.font = `${FONT_SIZE}px ${font}`;
  const widths = yAxis.marks.map((mark) => ctx.measureText(markText(yAxis, mark)).width);
  const markRoom = Math.ceil(Math.max(MIN_MARK_WIDTH, ...widths)) + 2;
  const left = MARGIN.left + (isUpright ? TITLE_ROOM : 0) + markRoom;
  const right = paper.width - MARGIN.right;
  const top = MARGIN.top + (isUpright ? 0 : TITLE_ROOM);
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
  ctx.font = titleFont;
  ctx.textAlign = "center";
  if (titles.x) ctx.fillText(titles.x, (left + right) / 2, paper.height - 8, right - left);
  ctx.save();
  if (isUpright) {
    ctx.translate(9, paper.height / 2 - 8);
    ctx.rotate(-Math.PI / 2);
    ctx.fillText(titles.y, 0, 0, room);
  } else {
    ctx.textAlign = "left";
    ctx.fillText(titles.y, 2, TITLE_ROOM / 2 + 1, paper.width - 4);
  }
  ctx.restore();
  return frame;
}
