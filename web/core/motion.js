/** Decodes frames, queues them, and poses the bodies between two of them. */
import { clamp } from "./numbers.js";
import { Playhead } from "./playhead.js";

/** Where nothing is drawn, as in an iframe out of sight, frames must not pile up. */
const LONGEST_QUEUE = 60;

/** @typedef {import("./body.js").Body} Body */

/**
 * @typedef {object} Keyframe
 * @property {number} clock
 * @property {number} tick
 * @property {Body[]} bodies those that it moves
 * @property {number[]} poses x, y and angle for each of them
 */

/**
 * @param {Record<string, any>} frame
 * @param {number[]} rest handle, x, y and angle of each body that came to rest since the last frame
 * @param {Map<number, Body>} byHandle
 * @returns {Keyframe}
 */
export function decodeFrame({ clock, tick, scale, bodies: packed }, rest, byHandle) {
  /** @type {Keyframe} */
  const keyframe = { clock, tick, bodies: [], poses: [] };
  /** @type {(handle: number, x: number, y: number, angle: number) => void} */
  const add = (handle, x, y, angle) => {
    const body = byHandle.get(handle);
    if (!body) return;
    // A new body shows at once, and waits there for the playhead.
    if (!body.placed) body.aim(x, y, angle);
    keyframe.bodies.push(body);
    keyframe.poses.push(x, y, angle);
  };
  for (let i = 0; i < rest.length; i += 4) add(rest[i], rest[i + 1], rest[i + 2], rest[i + 3]);
  for (let i = 0, handle = 0; i < packed.length; i += 4) {
    handle += packed[i];
    add(handle, packed[i + 1] / scale, packed[i + 2] / scale, packed[i + 3] / 1000);
  }
  return keyframe;
}

export class Motion {
  /** The step being drawn; between two steps it has a fraction. */
  tick = 0;
  #playhead = new Playhead();
  /** @type {Keyframe[]} */
  #queue = [];
  #from = { clock: -Infinity, tick: 0 };
  /** @type {Keyframe} */
  #to = { clock: -Infinity, tick: 0, bodies: [], poses: [] };
  #share = 1;

  /**
   * @param {Keyframe} keyframe
   * @param {number} now the page's clock
   * @param {{running: boolean, jump: boolean}} how a jump shows at once, with no way there
   */
  add(keyframe, now, { running, jump }) {
    const idle = this.#queue.length === 0 && this.#share === 1;
    this.#queue.push(keyframe);
    this.#playhead.arrived(keyframe.clock, now, running);
    // An edit in a paused world has no reason to wait.
    const keep = jump || (idle && !running) ? 0 : LONGEST_QUEUE;
    if (this.#queue.length <= keep) return;
    while (this.#queue.length > keep) this.#startNext();
    this.#blend(1);
  }

  /** @param {number} now the page's clock */
  advance(now) {
    const position = this.#playhead.advance(now);
    while (this.#queue.length > 0 && (position > this.#to.clock || this.#share === 1)) {
      this.#startNext();
    }
    const span = this.#to.clock - this.#from.clock;
    const share = span > 0 && span < Infinity ? (position - this.#from.clock) / span : 1;
    this.#blend(clamp(share, this.#share, 1));
  }

  #startNext() {
    this.#blend(1);
    this.#from = this.#to;
    this.#to = /** @type {Keyframe} */ (this.#queue.shift());
    this.#share = 0;
    const { bodies, poses } = this.#to;
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].aim(poses[3 * i], poses[3 * i + 1], poses[3 * i + 2]);
    }
  }

  /** @param {number} share */
  #blend(share) {
    if (share === this.#share) return;
    this.#share = share;
    this.tick = this.#from.tick + (this.#to.tick - this.#from.tick) * share;
    for (const body of this.#to.bodies) body.blend(share);
  }
}
