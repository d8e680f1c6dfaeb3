/** How many bodies move at each speed. */

import { t, tn } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import type { Bench } from "../index.tsx";
import { exactAxis, fittedAxis } from "./axis.ts";
import { axisLabel, type Chart, type Legend, WITHHELD } from "./chart.ts";
import { drawFrame, type Paper, roomForMarks } from "./frame.ts";
import { drawLine } from "./lines.ts";

const MEAN_DASH = [5, 4];
/** The axis keeps its height until the tallest bar falls below this share of it. */
const SHRINK_SHARE = 0.4;

export class SpeedHistogram implements Chart {
  title = t("Speeds");
  #readouts;
  #room;
  #top = 0;

  constructor({ readouts, app }: Bench) {
    this.#readouts = readouts;
    this.#room = app.room;
  }

  draw(paper: Paper) {
    const { ctx } = paper;
    const { counts, width, mean } = this.#data();
    const { across, up } = roomForMarks(paper);
    const tallest = Math.max(...counts);
    if (tallest > this.#top || tallest < SHRINK_SHARE * this.#top) this.#top = tallest;
    // At least one body to a mark: there is no half a body.
    const yAxis = fittedAxis(0, Math.max(this.#top, up), up);
    const unit = this.#room.scale.gauge("m/s");
    const xAxis = exactAxis(0, width * counts.length, across, unit.size);
    const frame = drawFrame(paper, xAxis, yAxis, {
      x: axisLabel(t("Speed"), unit),
      y: t("Bodies"),
    });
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

  legend(): Legend {
    const { counts, width, mean } = this.#data();
    const total = counts.reduce((sum, count) => sum + count);
    const commonest = total ? (counts.indexOf(Math.max(...counts)) + 0.5) * width : NaN;
    const { system, histogram } = this.#readouts.nearest ?? {};
    const { ink, series } = theme.colors;
    return {
      caption: tn("{count} body", "{count} bodies", total),
      note: system?.mean_speed === null && !histogram ? WITHHELD : undefined,
      entries: [
        {
          name: t("Mean"),
          color: ink,
          dash: MEAN_DASH,
          value: this.#room.scale.reading(mean, "m/s", 3),
        },
        { name: t("Peak"), color: series[0], value: this.#room.scale.reading(commonest, "m/s", 3) },
      ],
    };
  }

  tabulate() {
    const { counts, width } = this.#data();
    const rows = counts.map((count, bin) => {
      const [from, to] = [bin, bin + 1].map((edge) => this.#room.scale.format(edge * width, "m/s"));
      return [t("{from} to {to}", { from, to }), String(count)];
    });
    return { headings: [t("Speed"), t("Bodies")], rows: this.legend().note ? [] : rows };
  }

  #data() {
    const { histogram, system } = this.#readouts.nearest ?? {};
    const mean = system?.mean_speed ?? NaN;
    return { counts: histogram?.counts ?? [0], width: histogram?.bin_width ?? 1, mean };
  }
}
