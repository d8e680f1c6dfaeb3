/** A chart as a picture for a report or a slide, with its title and its numbers. */

import { freshContext } from "../../canvas/draw.ts";
import { pngOf } from "../../core/files.ts";
import { isolated } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import { type Chart, entryText } from "./chart.ts";
import { drawLine } from "./lines.ts";

const WIDTH = 720;
const PLOT_HEIGHT = 360;
const MARGIN = 16;
const ROW = 20;
/** Picture pixels to a layout pixel: sharp enough to print. */
const DENSITY = 2;

export function chartPicture(chart: Chart): Promise<Blob> {
  const { caption, entries, note } = chart.legend();
  const plotTop = MARGIN + 1.5 * ROW;
  const legendTop = plotTop + PLOT_HEIGHT + ROW / 2;
  const height = legendTop + (entries.length + (note ? 1 : 0)) * ROW + MARGIN / 2;
  const canvas = document.createElement("canvas");
  const ctx = freshContext(canvas, WIDTH, height, DENSITY);
  const inner = WIDTH - 2 * MARGIN;
  ctx.fillStyle = theme.colors.surface;
  ctx.fillRect(0, 0, WIDTH, height);

  ctx.save();
  ctx.translate(MARGIN, plotTop);
  chart.draw({ ctx, width: inner, height: PLOT_HEIGHT });
  ctx.restore();

  ctx.fillStyle = theme.colors.ink;
  ctx.textBaseline = "middle";
  ctx.font = `700 17px ${theme.font}`;
  ctx.fillText(isolated(chart.title), MARGIN, MARGIN + ROW / 2, inner * 0.65);
  ctx.font = `13px ${theme.font}`;
  for (const [row, entry] of entries.entries()) {
    const y = legendTop + row * ROW;
    const style = { color: entry.color, dash: entry.dash ?? [], width: entry.dash ? 2.25 : 12 };
    drawLine(ctx, { x: Number, y: Number }, [MARGIN, MARGIN + 24], [y, y], style);
    ctx.fillText(entryText(entry), MARGIN + 32, y, inner - 32);
  }
  if (note) ctx.fillText(note, MARGIN, legendTop + entries.length * ROW, inner);
  ctx.textAlign = "right";
  ctx.fillText(caption, WIDTH - MARGIN, MARGIN + ROW / 2);

  return pngOf(canvas);
}
