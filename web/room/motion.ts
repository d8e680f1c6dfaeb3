/** Decodes frames, queues them, and poses the bodies between two of them. */

import { clamp } from "../core/math.ts";
import type { FrameMessage } from "../generated/protocol.ts";
import type { Body } from "./body.ts";
import { Playhead } from "./playhead.ts";

/** Where nothing is drawn, as in an iframe out of sight, frames must not pile up. */
const LONGEST_QUEUE = 60;

export interface Keyframe {
  clock: number;
  tick: number;
  /** Those that it moves. */
  bodies: Body[];
  /** X, y and angle for each of them. */
  poses: number[];
}

/** @param rest handle, x, y and angle of each body that came to rest since the last frame */
export function decodeFrame(
  { clock, tick, scale, bodies: packed }: FrameMessage,
  rest: number[],
  byHandle: Map<number, Body>,
): Keyframe {
  const keyframe: Keyframe = { clock, tick, bodies: [], poses: [] };
  const add: (handle: number, x: number, y: number, angle: number) => void = (
    handle,
    x,
    y,
    angle,
  ) => {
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
  #queue: Keyframe[] = [];
  #from = { clock: -Infinity, tick: 0 };
  #to: Keyframe = { clock: -Infinity, tick: 0, bodies: [], poses: [] };
  #share = 1;

  /**
   * @param now the page's clock
   * @param how a jump shows at once, with no way there
   */
  add(keyframe: Keyframe, now: number, { running, jump }: { running: boolean; jump: boolean }) {
    const idle = this.#queue.length === 0 && this.#share === 1;
    this.#queue.push(keyframe);
    this.#playhead.arrived(keyframe.clock, now, running);
    // An edit in a paused world has no reason to wait.
    const keep = jump || (idle && !running) ? 0 : LONGEST_QUEUE;
    if (this.#queue.length <= keep) return;
    while (this.#queue.length > keep) this.#startNext();
    this.#blend(1);
  }

  /** @param now the page's clock */
  advance(now: number) {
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
    this.#to = this.#queue.shift() as Keyframe;
    this.#share = 0;
    const { bodies, poses } = this.#to;
    for (let i = 0; i < bodies.length; i++) {
      bodies[i].aim(poses[3 * i], poses[3 * i + 1], poses[3 * i + 2]);
    }
  }

  #blend(share: number) {
    if (share === this.#share) return;
    this.#share = share;
    this.tick = this.#from.tick + (this.#to.tick - this.#from.tick) * share;
    for (const body of this.#to.bodies) body.blend(share);
  }
}
