/** What the server reads off a graph's selected range. The page works none of it out. */

import type { Graph, Measure, MeasuredValue } from "../../generated/protocol.ts";
import type { Bench } from "../index.tsx";
import { Watcher } from "./watcher.ts";

/** ms. Four graphs ask, and only while a range or its record changes. */
const INTERVAL = 150;
/** For seven lines and what they are drawn against, these stay within one question's 40. */
const TAKES = ["period", "slope", "mean", "max", "area"] as const;

export type LineFacts = Record<(typeof TAKES)[number], MeasuredValue>;

interface Facts {
  /** In ticks. It lags a drag by one answer. */
  range: [number, number];
  lines: LineFacts[];
  /** Of the quantity that the lines are drawn against, if that is not time. */
  meanAcross?: number | null;
}

export class RangeFacts {
  #facts: Facts | null = null;
  #dock;
  readonly stop: () => void;

  constructor({ app: { connection, room }, dock, setup }: Bench, graph: Graph) {
    const { channels } = graph;
    this.#dock = dock;
    const { time, recording } = dock;
    let answered = "";
    let asked = { range: [0, 0] as Facts["range"], key: "" };

    const ask = (): Measure | null => {
      const range = this.#reached;
      if (!range) [answered, this.#facts] = ["", null];
      const key = String([range, recording.edition]);
      if (!range || key === answered) return null;
      asked = { range, key };
      const [start, end] = range.map((tick) => room.scale.seconds(tick));
      const against = graph.against && setup.counted(graph.against);
      const measures: Measure["measures"] = channels.flatMap((channel) =>
        TAKES.map((take) => ({ ...setup.counted(channel), take, against, start, end })),
      );
      if (against) measures.push({ ...against, take: "mean", start, end });
      return { type: "measure", measures };
    };
    const watcher = new Watcher<Measure>(connection, INTERVAL, ask, ({ results }) => {
      const lines = channels.map(() => Object.fromEntries(TAKES.map((n) => [n, results.shift()])));
      const meanAcross = results[0]?.value;
      this.#facts = { range: asked.range, lines: lines as LineFacts[], meanAcross };
      answered = asked.key;
      dock.redraw();
    });
    const poke = () => watcher.poke();
    const stops = [watcher.stop, time.on("change", poke), recording.on("change", poke)];
    this.stop = () => {
      for (const stop of stops) stop();
    };
    poke();
  }

  /** Null without a range, and until the run has reached its end. */
  get facts() {
    return this.#reached && this.#facts;
  }

  get #reached() {
    const { time, recording } = this.#dock;
    return time.range && time.range[1] <= recording.lastTick ? time.range : null;
  }
}
