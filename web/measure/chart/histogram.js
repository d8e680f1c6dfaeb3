/** How many bodies move at each speed. */
import { formatCount } from "../../core/numbers.js";
import { theme } from "../../core/theme.js";
import { formatReading } from "../data/units.js";
import { exactAxis, fittedAxis } from "./axis.js";
import { drawFrame, roomForMarks } from "./frame.js";
import { drawLine } from "./lines.js";

const MEAN_DASH = [5, 4];
/** The axis keeps its height until the tallest bar falls below this share of it. */
const SHRINK_SHARE = 0.4;

export class SpeedHistogram {
  title = "Speeds";
  #readouts;
  #top = 0;

  /** @param {import("../setup.js").Bench} bench */
  constructor({ readouts }) {
    this.#readouts = readouts;
  }

  /** @param {import("./frame.js").Paper} paper */
  draw(paper) {
    const { ctx } = paper;
    const { counts, width, mean } = this.#data();
    const { across, up } = roomForMarks(paper);
    const tallest = Math.max(...counts);
    if (tallest > this.#top || tallest < SHRINK_SHARE * this.#top) this.#top = tallest;
    // At least one body to a mark: there is no half a body.
    const yAxis = fittedAxis(0, Math.max(this.#top, up), up);
    const xAxis = exactAxis(0, width * counts.length, across);
    const frame = drawFrame(paper, xAxis, yAxis, { x: "Speed (m/s)", y: "Bodies" });
    const barWidth = frame.x(width) - frame.x(0);
    ctx.fillStyle = theme.colors.series[0];
    for (const [bin, count] of counts.entries()) {
      const y = frame.y(count);
      ctx.fillRect(frame.x(bin * width) + 1, y, barWidth - 1, frame.bottom - y);
    }
    const style = { color: theme.colors.ink, dash: MEAN_DASH, width: 1.5 };
    drawLine(ctx, frame, [mean, mean], [0, yAxis.max], style);
    return frame;
  }

  /** @returns {import("./card.js").Legend} */
  legend() {
    const { counts, width, mean } = this.#data();
    const total = counts.reduce((sum, count) => sum + count);
    const commonest = total ? (counts.indexOf(Math.max(...counts)) + 0.5) * width : NaN;
    const { ink, series } = theme.colors;
    return {
      caption: formatCount(total, "body", "bodies"),
      entries: [
        { name: "Mean", color: ink, dash: MEAN_DASH, value: formatReading(mean, "m/s", 3) },
        { name: "Peak", color: series[0], value: formatReading(commonest, "m/s", 3) },
      ],
    };
  }

  #data() {
    const { histogram, system } = this.#readouts.nearest ?? {};
    const mean = system?.mean_speed ?? NaN;
    return { counts: histogram?.counts ?? [0], width: histogram?.bin_width ?? 1, mean };
  }
}
