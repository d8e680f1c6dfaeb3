/**
 * The points of a graph, in SI.
 *
 * A force or an acceleration is a mean over the step that ended at its tick, so it belongs to the
 * middle of that step. A graph that has one takes everything there, or else a spring's force would
 * trail its stretch and draw a loop in place of a line.
 */

import type { Channel, Graph } from "../../generated/protocol.ts";
import { channelsOf } from "../data/channels.ts";
import type { Bench } from "../index.tsx";

export class GraphData {
  #bench: Bench;
  #against: Channel | null;
  /** Ticks from a point back to the moment that it stands for. */
  #lag: number;

  constructor(bench: Bench, graph: Graph) {
    this.#bench = bench;
    this.#against = graph.against;
    this.#lag = channelsOf([graph]).some((channel) => bench.catalog.quantity(channel).step_mean)
      ? 0.5
      : 0;
  }

  /** A value for each tick, ends included. */
  values(channel: Channel, from: number, to: number) {
    const { catalog, dock } = this.#bench;
    const values = dock.recording.read(channel, from, to);
    if (this.#lag === 0 || catalog.quantity(channel).step_mean) return values;
    const before = dock.recording.read(channel, from - 1, to - 1);
    return values.map((value, i) => (before[i] + value) / 2);
  }

  /** The horizontal values. */
  across(from: number, to: number) {
    if (this.#against) return this.values(this.#against, from, to);
    const { scale } = this.#bench.app.room;
    return new Float64Array(Math.max(0, to - from + 1)).map((_, i) =>
      scale.seconds(from + i - this.#lag),
    );
  }

  /** The tick, with a fraction, whose point lies at a time. */
  tickAt(seconds: number) {
    return this.#bench.app.room.scale.ticks(seconds) + this.#lag;
  }
}
