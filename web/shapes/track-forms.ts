/**
 * The ready-made tracks. A scene keeps only points and arcs, so a form reads its lengths back from
 * those, and a track has that form for as long as they build it again.
 */

import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { areAlike, type Chain, stepped } from "./arcs.ts";

export interface Form {
  id: string;
  label: string;
  icon: string;
  hint: string;
  /** Its lengths. A grip at `at` changes one, to what `from` makes of a point in the track's frame. */
  lengths: { label: string; at(lengths: number[]): Point; from(point: Point): number }[];
  build(lengths: number[]): Chain;
  read(points: Point[]): number[];
  /** The lengths for a drag from its origin. */
  dragged(way: Point): number[];
  /** The drag that a click stands for, in squares of the grid. */
  usual: Point;
}

const { PI } = Math;
/** Radians. On this a ball with the default friction still rolls. */
const LOOP_SLOPE = PI / 4;
/** Radii of level track before a loop, so that the ramp clears it. */
const LOOP_LEAD = 1.25;

const halfCircle = (
  sign: number,
): Pick<Form, "lengths" | "build" | "read" | "dragged" | "usual"> => ({
  lengths: [
    { label: t("Radius"), at: ([radius]) => [radius, 0], from: (point) => Math.hypot(...point) },
  ],
  build: ([radius]) => ({
    points: [
      [-radius, 0],
      [radius, 0],
    ],
    arcs: [sign * PI],
  }),
  read: (points) => [points[1][0]],
  dragged: (way) => [Math.hypot(...way)],
  usual: [3, 0],
});

const bowl: Form = {
  id: "bowl",
  label: t("Bowl"),
  icon: "M3 8a9 9 0 0 0 18 0",
  hint: t("Click for a bowl, or drag from its centre to size it."),
  ...halfCircle(1),
};

const dome: Form = {
  id: "dome",
  label: t("Dome"),
  icon: "M3 17a9 9 0 0 1 18 0",
  hint: t("Click for a dome, or drag from its centre to size it."),
  ...halfCircle(-1),
};

const hill: Form = {
  id: "hill",
  label: t("Hill"),
  icon: "M2 18c5 0 5-11 10-11s5 11 10 11",
  hint: t("Click for a hill, or drag from the middle of its base out and up."),
  lengths: [
    { label: t("Width"), at: ([width]) => [width / 2, 0], from: ([x]) => 2 * Math.abs(x) },
    { label: t("Height"), at: ([, height]) => [0, height], from: ([, y]) => y },
  ],
  build([width, height]) {
    const steepest = 2 * Math.atan((2 * height) / width);
    return {
      points: [
        [-width / 2, 0],
        [-width / 4, height / 2],
        [width / 4, height / 2],
        [width / 2, 0],
      ],
      arcs: [steepest, -2 * steepest, steepest],
    };
  },
  read: (points) => [-2 * points[0][0], 2 * points[1][1]],
  // A drag along one axis alone gives a hill four times as wide as it is high.
  dragged: ([x, y]) => [2 * Math.abs(x || 2 * y), Math.abs(y || x / 2)],
  usual: [4, 2],
};

/** Where the ramp of a loop starts and ends. The foot of the loop is the origin. */
function rampOf([radius, height]: number[]): [Point, Point] {
  const end = stepped([-LOOP_LEAD * radius, radius], -PI / 2 - LOOP_SLOPE, radius);
  const top = Math.max(height, radius / 2);
  return [[end[0] - (top - end[1]) / Math.tan(LOOP_SLOPE), top], end];
}

const loop: Form = {
  id: "loop",
  label: t("Loop"),
  icon: "M2 7c2 8 4 12 11 12a5 5 0 1 0 0-10 5 5 0 1 0 0 10h9",
  hint: t("Click for a loop, or drag from its foot to its top."),
  lengths: [
    { label: t("Radius"), at: ([radius]) => [0, 2 * radius], from: ([, y]) => y / 2 },
    { label: t("Ramp height"), at: (lengths) => rampOf(lengths)[0], from: ([, y]) => y },
    { label: t("Run-out"), at: ([, , run]) => [run, 0], from: ([x]) => x },
  ],
  build(lengths) {
    const [radius, , run] = lengths;
    return {
      points: [
        ...rampOf(lengths),
        [-LOOP_LEAD * radius, 0],
        [0, 0],
        [0, 2 * radius],
        [0, 0],
        [run, 0],
      ],
      arcs: [0, LOOP_SLOPE, 0, PI, PI, 0],
    };
  },
  read: (points) => [(points[4]?.[1] ?? 0) / 2, points[0][1], points[6]?.[0] ?? 0],
  dragged: (way) => [0.5, 1.75, 1.5].map((share) => share * Math.hypot(...way)),
  usual: [0, 3],
};

export const FORMS = [bowl, dome, hill, loop];

export function formOf(chain: Chain) {
  for (const form of chain.points.length > 1 ? FORMS : []) {
    const lengths = form.read(chain.points);
    if (lengths.every((length) => length > 0) && areAlike(chain, form.build(lengths))) {
      return { form, lengths };
    }
  }
  return null;
}
