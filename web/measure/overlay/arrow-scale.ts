/** How long arrows are drawn. The scale holds still, so that a longer arrow means a larger value. */

import type { Gauge } from "../../core/scale.ts";

/** The largest value of a run is drawn between these many unit lengths. */
const SHORTEST = 0.6;
const LONGEST = 1.6;
/** An impact lasts one step. Only what outlasts this many readouts moves the scale. */
const SUSTAINED = 3;
/** Readouts with something to show before small values are trusted to stay small. */
const SETTLED = 20;
/** Readouts, some ten seconds of them, after which a large value stops shrinking the arrows. */
const REMEMBERED = 140;
/** The scale magnifies the first guess by this much at most, or noise would fill the screen. */
const MAX_MAGNIFICATION = 16;

export class ArrowScale {
  #recent: number[] = [];
  /** The latest sustained values. */
  #lately: number[] = [];
  #peak = 0;
  #seen = 0;
  #atStart = 0;

  /** @param size of the longest arrow in a readout of a new moment */
  observe(size: number, tick: number, { typical }: Gauge) {
    if (tick === 0) this.#atStart = size;
    this.#recent = [...this.#recent.slice(1 - SUSTAINED), size];
    if (this.#recent.length === SUSTAINED) {
      this.#lately = [...this.#lately.slice(1 - REMEMBERED), Math.min(...this.#recent)];
      this.#peak = Math.max(this.#peak, ...this.#lately);
    }
    if (size > 1e-3 * typical) this.#seen++;
  }

  /**
   * The value that is drawn one unit long: a first guess, doubled or halved until the run fits.
   * @param typical what the scene's size and forces lead one to expect; positive
   * @param atLeast a value that has to fit as well
   */
  unit(typical: number, atLeast: number) {
    // A value that the scene starts with says more, unless it is next to nothing.
    const guess = this.#atStart > typical / MAX_MAGNIFICATION ? this.#atStart : typical;
    const large = Math.max(atLeast, ...this.#lately);
    if (large > LONGEST * guess)
      return guess * 2 ** Math.ceil(Math.log2(large / (LONGEST * guess)));
    // A motion that dies down is seen to, as only a run that was always small is magnified.
    const peak = Math.max(this.#peak, atLeast);
    if (peak > SHORTEST * guess || this.#seen < SETTLED) return guess;
    return (
      guess / Math.min(2 ** Math.ceil(Math.log2((SHORTEST * guess) / peak)), MAX_MAGNIFICATION)
    );
  }
}
