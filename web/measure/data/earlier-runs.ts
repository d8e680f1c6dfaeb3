/** The runs before a Reset, as this page had recorded them. */

import { plainMaths } from "../../core/maths.ts";
import { formatQuantity } from "../../core/numbers.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import { ofLesson, t } from "../../core/text.ts";
import type { Channel, SceneMessage } from "../../generated/protocol.ts";

/** More curves than these could not be told apart. */
const KEPT = 4;
/** A slider that is dragged starts a run at each move, and those are no experiments. */
const SHORTEST_TICKS = TICKS_PER_SECOND / 3;

export interface Run {
  /** The scene's, as the run began. */
  settings: SceneMessage;
  lastTick: number;
  read(channel: Channel, from: number, to: number): Float64Array;
}

export class EarlierRuns {
  #runs: (Run & { number: number })[] = [];
  #count = 0;

  add(run: Run) {
    if (run.lastTick < SHORTEST_TICKS) return;
    this.#runs = [...this.#runs, { ...run, number: ++this.#count }].slice(-KEPT);
  }

  forget() {
    this.#runs = [];
    this.#count = 0;
  }

  /** Those of this scene, each labelled with the parameters that differ between the runs. */
  of({ title, scale, parameters }: SceneMessage) {
    const runs = this.#runs.filter(
      ({ settings }) => settings.title === title && settings.scale.time === scale.time,
    );
    const valueIn = ({ settings }: Run, name: string) =>
      settings.parameters.find((other) => other.name === name && !other.hidden)?.value;
    const varied = parameters.filter(
      ({ name, value, hidden }) => !hidden && runs.some((run) => valueIn(run, name) !== value),
    );
    return runs.map((run) => {
      const values = varied.flatMap(({ name, label, unit }) => {
        const value = valueIn(run, name);
        const called = plainMaths(ofLesson(label || name));
        return value === undefined ? [] : `${called} = ${formatQuantity(value, unit, 4)}`;
      });
      return { ...run, label: values.join(", ") || t("Run {number}", { number: run.number }) };
    });
  }
}
