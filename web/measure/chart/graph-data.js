/**
 * The points of a graph, in the units shown.
 *
 * A force or an acceleration is a mean over the step that ended at its tick, so it belongs to the
 * middle of that step. A graph that has one takes everything there, or else a spring's force would
 * trail its stretch and draw a loop in place of a line.
 */
import { TICKS_PER_SECOND, toSeconds } from "../../core/ticks.js";
import { channelsOf, quantityOf } from "../data/channels.js";

/** @typedef {import("../data/channels.js").Channel} Channel */

export class GraphData {
  #catalog;
  #against;
  #recording;
  /** Ticks from a point back to the moment that it stands for. */
  #lag;

  /**
   * @param {import("../data/channels.js").Catalog} catalog
   * @param {import("../setup.js").Graph} graph
   * @param {import("../data/recording.js").Recording} recording
   */
  constructor(catalog, graph, recording) {
    this.#catalog = catalog;
    this.#against = graph.against;
    this.#recording = recording;
    const hasMean = channelsOf([graph]).some((channel) => quantityOf(catalog, channel).stepMean);
    this.#lag = hasMean ? 0.5 : 0;
  }

  /** A value for each tick, ends included. @param {Channel} channel @param {number} from @param {number} to */
  values(channel, from, to) {
    const { factor, stepMean } = quantityOf(this.#catalog, channel);
    const values = this.#recording.read(channel, from, to);
    if (stepMean || this.#lag === 0) return values.map((value) => value * factor);
    const before = this.#recording.read(channel, from - 1, to - 1);
    return values.map((value, i) => ((before[i] + value) / 2) * factor);
  }

  /** The horizontal values. @param {number} from @param {number} to */
  across(from, to) {
    if (this.#against) return this.values(this.#against, from, to);
    return new Float64Array(Math.max(0, to - from + 1)).map((_, i) =>
      toSeconds(from + i - this.#lag),
    );
  }

  /** The tick, with a fraction, whose point lies at a time. @param {number} seconds */
  tickAt(seconds) {
    return seconds * TICKS_PER_SECOND + this.#lag;
  }
}
