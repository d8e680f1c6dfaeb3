/** Bars for the kinds of energy in the whole system. */

import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import { hasPotential } from "../../forces/index.ts";
import type { Bench } from "../index.tsx";
import { fittedAxis } from "./axis.ts";
import { axisLabel, type Chart, type Legend, type LegendEntry, WITHHELD } from "./chart.ts";
import { drawFrame, type Paper, roomForMarks } from "./frame.ts";
import { drawLine } from "./lines.ts";

const PARTS = [
  { quantity: "kinetic_energy", name: t("Kinetic"), series: 0 },
  { quantity: "potential_energy", name: t("Potential"), series: 1 },
  { quantity: "spring_energy", name: t("Spring"), series: 2 },
  { quantity: "heat", name: t("Heat"), series: 3 },
];
const BAR_SHARE = 0.62;
const START_DASH = [5, 4];

export class EnergyBars implements Chart {
  title = t("Energy");
  #bench;
  /** The axis holds every value since the start, so that a bar that shrinks is seen to. */
  #low = 0;
  #high = 0;
  /** The total at time zero, if this screen saw it, and the weight and the sliders then. */
  #atStart: { total: number; weight: number[]; sliders: string } | null = null;
  /** The zero that the axis was fitted to. */
  #fittedTo = 0;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  /** In newtons, from the same readouts as the energies, so that an edit changes both at once. */
  get #weight() {
    const { before, after, share = 1 } = this.#bench.readouts.drawn ?? {};
    const end = after?.weight ?? [0, 0];
    return end.map((part, i) => part + (1 - share) * ((before?.weight ?? end)[i] - part));
  }

  /** The potential energy at the chosen place, which is taken off the potential and the totals. */
  #zeroFor([weightX, weightY]: number[]) {
    const [x, y] = this.#bench.setup.energyZero ?? [0, 0];
    return -(weightX * x + weightY * y);
  }

  get #start() {
    return this.#atStart ? this.#atStart.total - this.#zeroFor(this.#atStart.weight) : null;
  }

  draw(paper: Paper) {
    const { ctx } = paper;
    const bars = this.#bars();
    const joules = this.#bench.app.room.scale.gauge("J");
    const zero = this.#zeroFor(this.#weight);
    if (zero !== this.#fittedTo) [this.#fittedTo, this.#low, this.#high] = [zero, 0, 0];
    for (const energy of [...bars.map((bar) => bar.energy), this.#start ?? NaN]) {
      if (energy < this.#low) this.#low = energy;
      if (energy > this.#high) this.#high = energy;
    }
    const yAxis = fittedAxis(this.#low, this.#high, roomForMarks(paper).up, joules);
    const xAxis = { min: -0.5, max: bars.length - 0.5, step: 1, size: 1, marks: [] };
    const frame = drawFrame(paper, xAxis, yAxis, { y: axisLabel(this.title, joules) });
    const slot = frame.x(1) - frame.x(0);
    ctx.font = `12px ${theme.font}`;
    for (const [index, { name, color, energy }] of bars.entries()) {
      const width = Math.min(slot * BAR_SHARE, 64);
      ctx.fillStyle = color;
      ctx.fillRect(frame.x(index) - width / 2, frame.y(0), width, frame.y(energy) - frame.y(0));
      ctx.fillStyle = theme.colors.ink;
      ctx.fillText(name, frame.x(index), frame.bottom + 12, slot - 2);
    }
    if (this.#start !== null) {
      const style = { color: theme.colors.inkSoft, dash: START_DASH, width: 1.5 };
      drawLine(ctx, frame, [xAxis.min, xAxis.max], new Array(2).fill(this.#start), style);
    }
    return frame;
  }

  legend(): Legend {
    const { app, readouts } = this.#bench;
    const { scale } = app.room;
    const total = readouts.ofSystem("total_energy");
    // A slider may begin a new run, whose time zero passes unseen.
    const sliders = String(app.room.settings.parameters.map(({ value }) => value));
    if (sliders !== this.#atStart?.sliders) this.#atStart = null;
    if (readouts.drawn?.after.tick === 0 && !Number.isNaN(total)) {
      this.#atStart = { total, weight: this.#weight, sliders };
      this.#low = this.#high = 0;
    }
    const entries: LegendEntry[] = this.#bars().map((bar) => ({
      ...bar,
      value: scale.reading(bar.energy, "J"),
    }));
    if (this.#start !== null) {
      const value = scale.reading(this.#start, "J");
      entries.push({ name: t("At start"), color: theme.colors.inkSoft, dash: START_DASH, value });
    }
    const isWithheld = readouts.nearest?.system?.total_energy === null;
    return { caption: "", entries, note: isWithheld ? WITHHELD : undefined };
  }

  tabulate() {
    const rows = this.legend().entries.map(({ name, value = "" }) => [name, value]);
    return { headings: [t("Kind"), this.title], rows };
  }

  #bars() {
    const { app, readouts } = this.#bench;
    const hasSpring = [...app.room.joints.values()].some(
      ({ type, stiffness }) => type === "spring" || stiffness,
    );
    const heat = app.room.scale.denoised(readouts.ofSystem("heat") || 0, "J");
    const zero = this.#zeroFor(this.#weight);
    const present = [true, hasPotential(app.room.settings), hasSpring, heat !== 0];
    const parts = PARTS.filter((_, index) => present[index]).map(({ quantity, name, series }) => ({
      name,
      color: theme.colors.series[series],
      energy: readouts.ofSystem(quantity) - (quantity === "potential_energy" ? zero : 0),
    }));
    return [
      ...parts,
      {
        name: t("Total"),
        color: theme.colors.ink,
        energy: readouts.ofSystem("total_energy") + heat - zero,
      },
    ];
  }
}
