/** Picks a few points from a stroke of the hand. */

import { distanceBetween, distanceToLine, type Point } from "../core/math.ts";
import { arcsOf, curveThrough, nearestSpot } from "../shapes/arcs.ts";

/** A curve with more is too fiddly to edit. */
const MOST_KNOTS = 40;

/** The corners of a polyline from which it strays by no more than `error` (Douglas and Peucker). */
export function cornersOf(stroke: Point[], error: number): Point[] {
  const ends = [stroke[0], stroke[stroke.length - 1]];
  const distances = stroke.map((point) => distanceToLine(point, ends));
  const farthest = distances.indexOf(Math.max(...distances));
  if (distances[farthest] <= error) return ends;
  const before = cornersOf(stroke.slice(0, farthest + 1), error);
  return [...before.slice(0, -1), ...cornersOf(stroke.slice(farthest), error)];
}

/** The fewest knots of a curve that does as well. They are evenly spaced, so that it does not wobble. */
export function knotsOf(stroke: Point[], error: number): Point[] {
  const along = [0];
  for (const [index, point] of stroke.slice(1).entries()) {
    along.push(along[index] + distanceBetween(stroke[index], point));
  }
  function pointAt(share: number): Point {
    const wanted = share * along[along.length - 1];
    const next = Math.max(
      1,
      along.findIndex((length) => length >= wanted),
    );
    const part = (wanted - along[next - 1]) / (along[next] - along[next - 1]) || 0;
    return stroke[next - 1].map((from, axis) => from + part * (stroke[next][axis] - from)) as Point;
  }
  for (let count = 2; ; count++) {
    const knots = Array.from({ length: count }, (_, index) => pointAt(index / (count - 1)));
    const arcs = arcsOf(curveThrough(knots));
    const fits = (point: Point) => nearestSpot(arcs, point).distance <= error;
    if (count === MOST_KNOTS || stroke.every(fits)) return knots;
  }
}
