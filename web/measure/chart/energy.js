/** Bars for the kinds of energy in the whole system. */
import { theme } from "../../core/theme.js";
import { formatReading } from "../data/units.js";
import { fittedAxis } from "./axis.js";
import { drawFrame, roomForMarks } from "./frame.js";
import { drawLine } from "./lines.js";

const PARTS = [
  { quantity: "kinetic_energy", name: "Kinetic", series: 0 },
  { quantity: "potential_energy", name: "Potential", series: 1 },
  { quantity: "spring_energy", name: "Spring", series: 2 },
];
const BAR_SHARE = 0.62;
const START_DASH = [5, 4];

export class EnergyBars {
  title = "Energy";
  #bench;
  /** The axis holds every value since the start, so that a bar that shrinks is seen to. */
  #low = 0;
  #high = 0;
  /** The total at time zero, if this screen saw it. @type {number | null} */
  #start = null;
  /** Taken off the potential energy and the totals. */
  #zero = 0;

  /** @param {import("../setup.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** Count potential energy from where the bodies are now, or from the origin. @param {boolean} here */
  setZero(here) {
    this.#zero = (here && this.#bench.readouts.ofSystem("potential_energy")) || 0;
    this.#low = this.#high = 0;
  }

  /** @param {import("./frame.js").Paper} paper */
  draw(paper) {
    const { ctx } = paper;
    const bars = this.#bars();
    const total = bars[bars.length - 1].energy;
    if (this.#bench.readouts.drawn?.after.tick === 0 && !Number.isNaN(total)) {
      this.#start = total + this.#zero;
      this.#low = this.#high = 0;
    }
    for (const energy of [...bars.map((bar) => bar.energy), (this.#start ?? NaN) - this.#zero]) {
      if (energy < this.#low) this.#low = energy;
      if (energy > this.#high) this.#high = energy;
    }
    const yAxis = fittedAxis(this.#low, this.#high, roomForMarks(paper).up);
    const xAxis = { min: -0.5, max: bars.length - 0.5, step: 1, marks: [] };
    const frame = drawFrame(paper, xAxis, yAxis, { y: "Energy (J)" });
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
      drawLine(
        ctx,
        frame,
        [xAxis.min, xAxis.max],
        new Array(2).fill(this.#start - this.#zero),
        style,
      );
    }
    return frame;
  }

  /** @returns {import("./card.js").Legend} */
  legend() {
    /** @type {import("./card.js").Entry[]} */
    const entries = this.#bars().map((bar) => ({ ...bar, value: formatReading(bar.energy, "J") }));
    if (this.#start !== null) {
      const value = formatReading(this.#start - this.#zero, "J");
      entries.push({ name: "At start", color: theme.colors.inkSoft, dash: START_DASH, value });
    }
    return { caption: "", entries };
  }

  #bars() {
    const { app, readouts } = this.#bench;
    const hasSpring = [...app.room.joints.values()].some(({ type }) => type === "spring");
    const present = [true, app.room.settings.gravity.some(Boolean), hasSpring];
    const parts = PARTS.filter((_, index) => present[index]).map(({ quantity, name, series }) => ({
      name,
      color: theme.colors.series[series],
      energy: readouts.ofSystem(quantity) - (quantity === "potential_energy" ? this.#zero : 0),
    }));
    return [
      ...parts,
      {
        name: "Total",
        color: theme.colors.ink,
        energy: readouts.ofSystem("total_energy") - this.#zero,
      },
    ];
  }
}
