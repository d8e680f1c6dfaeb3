/**
 * Which moment of the server's clock to draw.
 *
 * Motion is smooth if each frame arrives before the playhead passes the frame before it. So the
 * playhead trails by as much as recent frames needed, and no more: a few tens of milliseconds on
 * a cable, longer on bad Wi-Fi. It gets there by running a little fast or slow, not by jumping.
 */

import { clamp } from "../core/math.ts";

const REMEMBERED_FRAMES = 60;
/** The rest are stalls, which are not worth delaying everything for. */
const SHARE_IN_TIME = 0.97;
const MARGIN_MS = 8;
/** A lag error of this size is made up in about the same time. */
const CATCH_UP_MS = 800;
const MOST_RATE_CHANGE = 0.15;
/** Further off than this, jumping is kinder than hurrying. */
const JUMP_MS = 400;
/** A longer gap between frames is a break in the feed, not its rhythm. */
const LONGEST_GAP_MS = 300;

export class Playhead {
  /** On the server's clock, in milliseconds. */
  position = -Infinity;
  #neededLags: number[] = [];
  #lag = 0;
  #gap = 1000 / 30;
  #newest = -Infinity;
  #running = false;
  #drawnAt = 0;

  /**
   * @param clock the frame's time on the server
   * @param now its arrival on the page's clock
   * @param running whether more frames will follow at the usual rate
   */
  arrived(clock: number, now: number, running: boolean) {
    const gap = clock - this.#newest;
    if (running && this.#running && gap < LONGEST_GAP_MS) this.#gap = gap;
    this.#newest = clock;
    this.#running = running;
    this.#neededLags.push(now - clock + this.#gap);
    if (this.#neededLags.length > REMEMBERED_FRAMES) this.#neededLags.shift();
    const sorted = [...this.#neededLags].sort((a, b) => a - b);
    this.#lag = sorted[Math.floor(sorted.length * SHARE_IN_TIME)] + MARGIN_MS;
  }

  /**
   * @param now the page's clock
   * @returns the new position
   */
  advance(now: number): number {
    const elapsed = Math.max(0, now - this.#drawnAt);
    this.#drawnAt = now;
    const wanted = now - this.#lag;
    const behind = wanted - (this.position + elapsed);
    if (behind > JUMP_MS || !this.#running) {
      this.position = Math.max(this.position, wanted);
    } else {
      const hurry = clamp(behind / CATCH_UP_MS, -MOST_RATE_CHANGE, MOST_RATE_CHANGE);
      this.position += elapsed * (1 + hurry);
    }
    // Out of frames, it waits, and then goes on from where it stopped.
    if (this.#running) this.position = Math.min(this.position, this.#newest);
    return this.position;
  }
}
