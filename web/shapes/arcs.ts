/** A track's line: a chain of arcs, each given by its ends and the angle through which it turns. */

import { clamp, distanceBetween, type Point, TURN } from "../core/math.ts";

export interface Chain {
  points: Point[];
  arcs: number[];
}

/** A point of the line, with the direction in which it goes on. */
export interface Spot {
  at: Point;
  heading: number;
}

/** Radians. The engine takes a piece that turns by less as straight. */
const STRAIGHT = 1e-6;

export const headingOf = ([x0, y0]: Point, [x1, y1]: Point) => Math.atan2(y1 - y0, x1 - x0);

export const stepped = ([x, y]: Point, heading: number, length: number): Point => [
  x + length * Math.cos(heading),
  y + length * Math.sin(heading),
];

/** The same angle, within half a turn of zero. */
export const wrapped = (angle: number) => angle - TURN * Math.round(angle / TURN);

const sinc = (angle: number) => (angle ? Math.sin(angle) / angle : 1);

export class Arc {
  readonly length: number;
  readonly turn: number;
  readonly #heading: number;

  constructor(
    readonly from: Point,
    readonly to: Point,
    turn: number,
  ) {
    this.turn = Math.abs(turn) > STRAIGHT ? turn : 0;
    this.length = distanceBetween(from, to) / sinc(this.turn / 2);
    this.#heading = headingOf(from, to) - this.turn / 2;
  }

  /** @param share from 0 to 1 */
  spot(share: number): Spot {
    const half = (share * this.turn) / 2;
    const at = stepped(this.from, this.#heading + half, share * this.length * sinc(half));
    return { at, heading: this.#heading + 2 * half };
  }

  /** The share of it at which it is nearest to a point. */
  nearest([x, y]: Point) {
    const { at, heading } = this.spot(0.5);
    const [cos, sin, dx, dy] = [Math.cos(heading), Math.sin(heading), x - at[0], y - at[1]];
    const [along, left] = [
      (cos * dx + sin * dy) / this.length,
      (cos * dy - sin * dx) / this.length,
    ];
    const { turn } = this;
    return clamp(0.5 + (turn ? Math.atan2(turn * along, 1 - turn * left) / turn : along), 0, 1);
  }

  /** Its ends, and enough spots between them that it turns by at most `step` from each to the next. */
  spots(step: number) {
    const count = Math.ceil(Math.abs(this.turn) / step) || 1;
    return Array.from({ length: count + 1 }, (_, index) => this.spot(index / count));
  }
}

export const arcsOf = ({ points, arcs }: Chain) =>
  points.slice(1).map((to, index) => new Arc(points[index], to, arcs[index] ?? 0));

/** The spot that is nearest to a point, and how far left of it that point is. */
export function nearestSpot(arcs: Arc[], point: Point) {
  const spots = arcs.map((arc) => arc.spot(arc.nearest(point)));
  const distances = spots.map(({ at }) => distanceBetween(at, point));
  const distance = Math.min(...distances);
  const spot = spots[distances.indexOf(distance)];
  const left = distance * Math.sin(headingOf(spot.at, point) - spot.heading);
  return { ...spot, distance, left };
}

/**
 * A smooth line through some knots, which become its even points. Two arcs join each knot to the
 * next (a biarc), and it passes each about as the circle through that and its neighbours does.
 * Towards its ends it straightens, as a bent lath would.
 */
export function curveThrough(knots: Point[]): Chain {
  const chords = knots.slice(1).map((to, index) => ({
    heading: headingOf(knots[index], to),
    length: distanceBetween(knots[index], to),
  }));
  // How far the line's direction at a knot is turned from the chord before it, and the one after.
  const bends = chords.slice(1).map((after, index) => {
    const before = chords[index];
    const bend = wrapped(after.heading - before.heading);
    const share = before.length / (before.length + after.length);
    return [share * bend, (share - 1) * bend];
  });
  const chain: Chain = { points: knots.slice(0, 1), arcs: [] };
  for (const [index, { heading, length }] of chords.entries()) {
    const start = bends[index - 1]?.[1] ?? -(bends[index]?.[0] ?? 0) / 2;
    const end = bends[index]?.[0] ?? -start / 2;
    const lean = (start - end) / 4;
    chain.points.push(stepped(knots[index], heading + lean, length / 2 / Math.cos(lean)));
    chain.points.push(knots[index + 1]);
    chain.arcs.push(2 * (lean - start), 2 * (end + lean));
  }
  return chain;
}

/** Whether two are the same but for rounding. */
export function areAlike(one: Chain, other: Chain) {
  const size = Math.max(...one.points.flat().map(Math.abs));
  return (
    one.points.length === other.points.length &&
    one.points.every(
      (point, index) => distanceBetween(point, other.points[index]) <= 1e-9 * size,
    ) &&
    one.arcs.every((turn, index) => Math.abs(turn - other.arcs[index]) < STRAIGHT)
  );
}
