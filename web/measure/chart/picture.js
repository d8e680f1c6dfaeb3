/** A chart as a picture for a report or a slide, with its title and its numbers. */
import { h } from "../../core/dom.js";
import { theme } from "../../core/theme.js";
import { entryText } from "./card.js";
import { drawLine } from "./lines.js";

const WIDTH = 720;
const PLOT_HEIGHT = 360;
const MARGIN = 16;
const ROW = 20;
/** Picture pixels to a layout pixel: sharp enough to print. */
const DENSITY = 2;

/** @param {import("./card.js").Chart} chart @returns {Promise<Blob>} */
export function chartPicture(chart) {
  const { caption, entries } = chart.legend();
  const plotTop = MARGIN + 1.5 * ROW;
  const legendTop = plotTop + PLOT_HEIGHT + ROW / 2;
  const height = legendTop + entries.length * ROW + MARGIN / 2;
  const canvas = h("canvas", { width: WIDTH * DENSITY, height: height * DENSITY });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const inner = WIDTH - 2 * MARGIN;
  context.scale(DENSITY, DENSITY);
  context.fillStyle = theme.colors.surface;
  context.fillRect(0, 0, WIDTH, height);

  context.save();
  context.translate(MARGIN, plotTop);
  chart.draw({ context, width: inner, height: PLOT_HEIGHT });
  context.restore();

  context.fillStyle = theme.colors.ink;
  context.textBaseline = "middle";
  context.font = `700 17px ${theme.font}`;
  context.fillText(chart.title, MARGIN, MARGIN + ROW / 2, inner * 0.65);
  context.font = `13px ${theme.font}`;
  for (const [row, entry] of entries.entries()) {
    const y = legendTop + row * ROW;
    const style = { color: entry.color, dash: entry.dash ?? [], width: entry.dash ? 2.25 : 12 };
    drawLine(context, { x: Number, y: Number }, [MARGIN, MARGIN + 24], [y, y], style);
    context.fillText(entryText(entry), MARGIN + 32, y, inner - 32);
  }
  context.textAlign = "right";
  context.fillText(caption, WIDTH - MARGIN, MARGIN + ROW / 2);

  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("the browser made no picture.")),
    );
  });
}
