/** The stretch of time that all graphs show, and the moment or range that they read. In ticks. */

import { Emitter } from "../../core/emitter.ts";
import { clamp } from "../../core/math.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import type { FrameMessage } from "../../generated/protocol.ts";

/** The last holds all that the server keeps of a run. */
const SPANS = [1, 2, 5, 10, 20, 60, 120, 300, 600, 1800].map(
  (seconds) => seconds * TICKS_PER_SECOND,
);
const LONGEST = Math.max(...SPANS);
/** Left alone, the window grows with the run through these spans, and then slides. */
const GROWING_SPANS = [2, 5, 10, 15, 20].map((seconds) => seconds * TICKS_PER_SECOND);

/** Emits "change" when the user has changed something. */
export class TimeWindow extends Emitter<{ change: undefined }> {
  from = 0;
  to = GROWING_SPANS[0];
  /** The moment on the screen. */
  now = 0;
  /** The last one to draw: later than `now` while the run is rewound. */
  last = 0;
  /** Under the mouse. */
  hover: number | null = null;
  /** A pinned cursor, or a range when its ends differ. */
  mark: { anchor: number; end: number } | null = null;
  /** Set during a drag, so that the graph does not slide under the pointer. */
  held = false;
  /** Since when every body has been at rest. */
  #restingSince: number | null = null;
  #hasMoved = false;
  #span: number | null = null;
  #onRange = false;

  /**
   * @param first the first tick on record
   * @param earlier the length of the longest earlier run, which stays in view as far as it can
   */
  advance(first: number, now: number, last: number, earlier = 0) {
    this.now = now;
    this.last = last;
    if (this.held || this.#onRange) return;
    // A short experiment stays in view when it is over, however long the clock runs on.
    const rest = this.#restingSince ?? last;
    const latest = this.#span || rest <= first ? last : Math.min(last, rest);
    // So does a selected range, also one that the run has yet to reach.
    const [start, stop] = (!this.#span && this.range) || [Infinity, 0];
    const compared = this.#span ? 0 : Math.min(earlier, Math.max(...GROWING_SPANS));
    const end = Math.max(latest, stop, compared);
    const span =
      this.#span ?? GROWING_SPANS.find((ticks) => ticks >= end) ?? Math.max(...GROWING_SPANS);
    const from = Math.max(0, Math.min(end - span, now - span / 4));
    this.from = Math.min(from, start);
    this.to = Math.min(Math.max(from + span, stop), this.from + LONGEST);
  }

  /** No window begins before this tick, while `now` is on the screen. */
  earliest(now: number) {
    if (this.#span && !this.#onRange) return now - this.#span;
    const end = Math.min(now, this.#restingSince ?? now);
    return Math.min(end - Math.max(...GROWING_SPANS), this.range?.[0] ?? now);
  }

  /**
   * @param frame lists what moves
   * @param paused then nothing does
   */
  watchForRest({ tick, bodies, lab }: FrameMessage, paused: boolean) {
    const discarded = (lab?.history[1] ?? 0) < (this.#restingSince ?? 1);
    if (discarded || bodies.length > 0) {
      this.#restingSince = null;
      this.#hasMoved = !discarded;
    } else if (this.#hasMoved && !paused) {
      this.#restingSince ??= tick;
    }
  }

  get range(): [number, number] | null {
    if (!this.mark || this.mark.anchor === this.mark.end) return null;
    const { anchor, end } = this.mark;
    return [Math.min(anchor, end), Math.max(anchor, end)];
  }

  get cursor() {
    return this.hover ?? this.mark?.end ?? this.now;
  }

  point(tick: number | null) {
    this.hover = tick === null ? null : this.#inSight(tick);
    this.emit("change");
  }

  /** @param extend whether the cursor leaves a range behind it */
  pin(tick: number, extend: boolean) {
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
    else this.#span = SPANS.filter((span) => span < this.#length).pop() ?? SPANS[0];
    this.#onRange = range !== null;
    this.emit("change");
  }

  zoomOut() {
    if (!this.#onRange) this.#span = SPANS.find((span) => span > this.#length) ?? LONGEST;
    this.#onRange = false;
    this.emit("change");
  }

  startOver(range: number[] | null) {
    this.#span = null;
    this.unpin();
    if (range) this.mark = { anchor: range[0], end: range[1] };
  }

  /** A zoom counts at once, though the window follows with the next drawing. */
  get #length() {
    return this.#span ?? this.to - this.from;
  }

  #inSight(tick: number) {
    return Math.min(clamp(Math.round(tick), this.from, this.to), this.last);
  }
}
