/** Present values in full precision. One question serves every instrument that wants some. */
import { Emitter } from "../../core/emitter.js";
import { TICKS_PER_SECOND } from "../../core/ticks.js";
import { Poller } from "./poller.js";

/** @typedef {Record<string, number | null>} Values */
/** @typedef {Record<string, [number, number]>} Vectors */

/**
 * @typedef {object} BodyReadout
 * @property {string} id
 * @property {{mass: number}} fields
 * @property {Values} values
 * @property {Vectors} vectors
 * @property {Vectors} forces
 */

/**
 * @typedef {object} Readout
 * @property {number} tick
 * @property {BodyReadout[]} [bodies]
 * @property {{id: string, values: Values}[]} [joints]
 * @property {Values} [system]
 * @property {{bin_width: number, counts: number[]}} [histogram]
 */

/** @typedef {{bodies?: string[], joints?: string[], system?: boolean, histogram?: boolean}} Wish */

/** ms; the server allows 15 questions a second. */
const INTERVAL = 70;
/** Enough to reach back to the moment being drawn, which lags the server's. */
const KEPT = 8;

/** Emits "readout" with each new one. */
export class Readouts extends Emitter {
  /** Oldest first. @type {Readout[]} */
  #recent = [];
  /** @type {(() => Wish | false)[]} */
  #wishes = [];
  #poller;
  #room;

  /** @param {import("../../screen/app.js").App} app */
  constructor({ connection, room }) {
    super();
    this.#room = room;
    this.#poller = new Poller(
      connection,
      INTERVAL,
      () => this.#question(),
      (readout) => this.#take(readout),
    );
  }

  /** @param {() => Wish | false} wish what an instrument needs at the moment */
  serve(wish) {
    this.#wishes.push(wish);
  }

  /** Call when a wish may have changed. */
  refresh() {
    this.#poller.poke();
  }

  /**
   * The readouts on either side of the moment being drawn, and how far it lies between them.
   * @returns {{before: Readout, after: Readout, share: number} | undefined}
   */
  get drawn() {
    const tick = this.#room.time * TICKS_PER_SECOND;
    const next = this.#recent.findIndex((readout) => readout.tick >= tick);
    const after = this.#recent.at(next);
    if (next <= 0 || !after) return after && { before: after, after, share: 1 };
    const before = this.#recent[next - 1];
    return { before, after, share: (tick - before.tick) / (after.tick - before.tick) };
  }

  /** For values that cannot be blended: the one readout nearest to the moment being drawn. */
  get nearest() {
    const { before, after, share = 1 } = this.drawn ?? {};
    return share < 0.5 ? before : after;
  }

  /** A quantity of the whole system at the moment being drawn, or NaN. @param {string} quantity */
  ofSystem(quantity) {
    const { before, after, share = 1 } = this.drawn ?? {};
    const end = after?.system?.[quantity] ?? NaN;
    return (1 - share) * (before?.system?.[quantity] ?? end) + share * end;
  }

  #question() {
    const wishes = this.#wishes.flatMap((wish) => wish() || []);
    if (wishes.length === 0) {
      this.#recent = [];
      return null;
    }
    return {
      type: "readout",
      bodies: [...new Set(wishes.flatMap((wish) => wish.bodies ?? []))],
      joints: wishes.flatMap((wish) => wish.joints ?? []),
      system: wishes.some((wish) => wish.system),
      histogram: wishes.some((wish) => wish.histogram),
    };
  }

  /** @param {Readout} readout */
  #take(readout) {
    const earlier = this.#recent.filter(({ tick }) => tick < readout.tick);
    this.#recent = [...earlier.slice(1 - KEPT), readout];
    this.emit("readout", readout);
  }
}
