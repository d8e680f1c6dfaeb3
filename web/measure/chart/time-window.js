/** The stretch of time that all graphs show, and the moment or range that they read. In ticks. */
import { Emitter } from "../../core/emitter.js";
import { clamp } from "../../core/numbers.js";
import { TICKS_PER_SECOND } from "../../core/ticks.js";
import { RECORD_TICKS } from "../data/recording.js";

const SPANS = [1, 2, 5, 10, 20, 60]
  .map((seconds) => seconds * TICKS_PER_SECOND)
  .concat(RECORD_TICKS);
/** Left alone, the window grows with the run through these spans, and then slides. */
const GROWING_SPANS = [2, 5, 10, 15, 20].map((seconds) => seconds * TICKS_PER_SECOND);

/** Emits "change" when the user has changed something. */
export class TimeWindow extends Emitter {
  from = 0;
  to = GROWING_SPANS[0];
  /** The moment on the screen. */
  now = 0;
  /** The last one to draw: later than `now` while the run is rewound. */
  last = 0;
  /** Under the mouse. @type {number | null} */
  hover = null;
  /** A pinned cursor, or a range when its ends differ. @type {{anchor: number, end: number} | null} */
  mark = null;
  /** Set during a drag, so that the graph does not slide under the pointer. */
  held = false;
  /** Since when every body has been at rest. @type {number | null} */
  #restingSince = null;
  #hasMoved = false;
  /** @type {number | null} */
  #span = null;
  #onRange = false;

  /** @param {number} first the first tick on record @param {number} now @param {number} last */
  advance(first, now, last) {
    this.now = now;
    this.last = last;
    if (this.held || this.#onRange) return;
    // A short experiment stays in view when it is over, however long the clock runs on.
    const rest = this.#restingSince ?? last;
    const end = this.#span || rest <= first ? last : Math.min(last, rest);
    const span =
      this.#span ?? GROWING_SPANS.find((ticks) => ticks >= end) ?? Math.max(...GROWING_SPANS);
    this.from = Math.max(0, Math.min(end - span, now - span / 4));
    this.to = this.from + span;
  }

  /**
   * @param {{tick: number, bodies: number[], lab: {history: number[]}}} frame lists what moves
   * @param {boolean} paused then nothing does
   */
  watchForRest({ tick, bodies, lab }, paused) {
    const discarded = lab.history[1] < (this.#restingSince ?? 1);
    if (discarded || bodies.length > 0) {
      this.#restingSince = null;
      this.#hasMoved = !discarded;
    } else if (this.#hasMoved && !paused) {
      this.#restingSince ??= tick;
    }
  }

  /** @returns {[number, number] | null} */
  get range() {
    if (!this.mark || this.mark.anchor === this.mark.end) return null;
    const { anchor, end } = this.mark;
    return [Math.min(anchor, end), Math.max(anchor, end)];
  }

  get cursor() {
    return this.hover ?? this.mark?.end ?? this.now;
  }

  /** @param {number | null} tick */
  point(tick) {
    this.hover = tick === null ? null : this.#inSight(tick);
    this.emit("change");
  }

  /** @param {number} tick @param {boolean} extend whether the cursor leaves a range behind it */
  pin(tick, extend) {
    const end = this.#inSight(tick);
    this.mark = { anchor: extend ? (this.mark?.anchor ?? this.cursor) : end, end };
    this.point(null);
  }

  unpin() {
    this.mark = null;
    this.#onRange = false;
    this.point(null);
  }

  /** Onto the selected range if there is one. */
  zoomIn() {
    const { range } = this;
    if (range) [this.from, this.to] = range;
    else this.#span = SPANS.filter((span) => span < this.to - this.from).at(-1) ?? SPANS[0];
    this.#onRange = range !== null;
    this.emit("change");
  }

  zoomOut() {
    if (!this.#onRange)
      this.#span = SPANS.find((span) => span > this.to - this.from) ?? RECORD_TICKS;
    this.#onRange = false;
    this.emit("change");
  }

  startOver() {
    this.#span = null;
    this.unpin();
  }

  /** @param {number} tick */
  #inSight(tick) {
    return clamp(Math.round(tick), this.from, Math.min(this.to, this.last));
  }
}
