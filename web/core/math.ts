/** A little arithmetic. */

export type Point = [number, number];

/** Radians. */
export const TURN = 2 * Math.PI;

export const clamp = (value: number, low: number, high: number) =>
  Math.min(high, Math.max(low, value));

export const toDegrees = (radians: number) => (radians * 180) / Math.PI;

export const toRadians = (degrees: number) => (degrees * Math.PI) / 180;

/** The nearest multiple, without a tail such as 0.30000000000000004. */
export const roundTo = (value: number, step: number) =>
  Number((Math.round(value / step) * step).toPrecision(12));

/** The smallest of 1, 2 or 5 times a power of ten that is at least `rough`. */
export function niceStep(rough: number) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/** The multiples of `step` between two values. */
export function multiples(low: number, high: number, step: number) {
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.floor(high / step + 1e-6) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

export interface Pose {
  x: number;
  y: number;
  angle: number;
}

/** Where a point of a body's own frame lies in the world. */
export function toWorld(pose: Pose, [x, y]: readonly number[]): Point {
  const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
  return [pose.x + cos * x - sin * y, pose.y + sin * x + cos * y];
}

export const toLocal = (pose: Pose, [x, y]: readonly number[]) =>
  toWorld({ x: 0, y: 0, angle: -pose.angle }, [x - pose.x, y - pose.y]);

export const midpoint = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export const distanceBetween = (a: Point, b: Point) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** From a point to a line through some others. One alone counts as a line of no length. */
export function distanceToLine([x, y]: Point, line: Point[]) {
  let nearest = Infinity;
  for (const [index, [x0, y0]] of line.entries()) {
    const [x1, y1] = line[index + 1] ?? [x0, y0];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const share = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    nearest = Math.min(nearest, Math.hypot(x0 + share * dx - x, y0 + share * dy - y));
  }
  return nearest;
}
