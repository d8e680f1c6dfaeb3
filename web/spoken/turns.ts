/** Finds where a body starts, turns back and stops, from the places at which it is drawn. */

/** Its x, its y, and how far its ends have gone round counter-clockwise: all lengths. */
export type Place = [number, number, number];

export interface Turn {
  kind: "start" | "turn" | "stop";
  axis: number;
  /** Of the motion along that axis from then on. */
  sign: number;
  /** In seconds of watching. */
  time: number;
  place: Place;
}

type Sample = Pick<Turn, "time" | "place">;

/** Shares of the scene's size: a few pixels, which the eye notices, and less than one. */
const NOTICED = 1 / 250;
const STILL = 1 / 2500;
/** Seconds. A swing that the eye can follow does not hang at its end for so long. */
const REST = 0.7;
/** A swing's bob also rises and falls, but by less than this share of its way across. */
const MINOR = 1 / 3;

export class Turns {
  #signs = [0, 0, 0];
  /** On each axis: where it last turned, and the furthest that it has come since. */
  #turned: Sample[];
  #furthest: Sample[];
  /** Since when it has hardly moved. */
  #still: Sample;

  constructor(
    readonly extent: number,
    first: Sample,
  ) {
    this.#still = first;
    this.#turned = [first, first, first];
    this.#furthest = [first, first, first];
  }

  take(now: Sample): Turn[] {
    const isMoving = this.#signs.some(Boolean);
    if (longest(now, this.#still) > STILL * this.extent) this.#still = now;
    else if (isMoving && now.time - this.#still.time > REST) {
      this.#signs = [0, 0, 0];
      for (const samples of [this.#turned, this.#furthest]) samples.fill(now);
      return [{ kind: "stop", axis: 0, sign: 0, time: this.#still.time, place: now.place }];
    }
    const found = [0, 1, 2].flatMap((axis) => this.#follow(axis, now));
    if (isMoving) return found.filter(({ kind }) => kind === "turn").slice(0, 1);
    const way = ({ axis }: Turn) => Math.abs(now.place[axis] - this.#turned[axis].place[axis]);
    return found.sort((one, other) => way(other) - way(one)).slice(0, 1);
  }

  #follow(axis: number, now: Sample): Turn[] {
    const [before, furthest] = [this.#signs[axis], this.#furthest[axis]];
    const way = now.place[axis] - furthest.place[axis];
    if (way * before > 0) this.#furthest[axis] = now;
    if (way * before > 0 || Math.abs(way) < NOTICED * this.extent) return [];
    const from = this.#turned[axis];
    const leg = Math.abs(furthest.place[axis] - from.place[axis]);
    const sign = Math.sign(way);
    this.#signs[axis] = sign;
    this.#turned[axis] = furthest;
    this.#furthest[axis] = now;
    if (before === 0) return [{ kind: "start", axis, sign, ...now }];
    return leg < MINOR * longest(furthest, from) ? [] : [{ kind: "turn", axis, sign, ...furthest }];
  }
}

const longest = (one: Sample, other: Sample) =>
  Math.max(...one.place.map((part, axis) => Math.abs(part - other.place[axis])));
