/** Sketches by themselves, before there are points to lay them over. */

import type { ComponentChildren } from "preact";
import { formatNumber } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { ExperimentState, LaidSketch } from "../generated/protocol.ts";
import { headingOf, titleOf } from "./words.ts";

/** From 0 to 1, at even steps from the left edge to the right. */
export type Heights = LaidSketch["heights"];
export type Axes = Pick<ExperimentState, "vary" | "find" | "sketch_edges">;

/** Of the paper's height: a hand wobbles by about that much. */
const WOBBLE = 0.08;

/** What a sketch says, for those who cannot see it. */
function shapeOf(heights: Heights) {
  const drawn = heights.flatMap((height) => height ?? []);
  if (drawn.length < 2) return t("nothing drawn");
  const [first, last] = [drawn[0], drawn[drawn.length - 1]];
  const [least, most] = [Math.min(...drawn), Math.max(...drawn)];
  if (most - least < WOBBLE) return t("level");
  if (most > Math.max(first, last) + WOBBLE) return t("with a peak");
  if (least < Math.min(first, last) - WOBBLE) return t("with a dip");
  const bulges = drawn.map(
    (height, n) => height - first - ((last - first) * n) / (drawn.length - 1),
  );
  const bulge = bulges.reduce((largest, one) =>
    Math.abs(one) > Math.abs(largest) ? one : largest,
  );
  if (Math.abs(bulge) < WOBBLE) return last > first ? t("rising evenly") : t("falling evenly");
  if (last > first) return bulge > 0 ? t("rising ever more slowly") : t("rising ever faster");
  return bulge > 0 ? t("falling ever faster") : t("falling ever more slowly");
}

/** How many there are of each shape. */
export function sketchesInWords(sketches: Heights[]) {
  const shapes = sketches.map(shapeOf);
  if (shapes.length === 1) return shapes[0];
  const count = (shape: string) => shapes.filter((other) => other === shape).length;
  return [...new Set(shapes)].map((shape) => `${count(shape)} × ${shape}`).join(", ");
}

function pathOf(heights: Heights) {
  const places = heights.flatMap((height, step) =>
    height === null ? [] : `${(100 * step) / (heights.length - 1)} ${100 * (1 - height)}`,
  );
  return places.length > 0 ? `M${places[0]}L${places.join("L")}` : "";
}

/** The vertical axis has no numbers: nobody knows them yet. */
export function SketchFrame({
  axes: { vary, find, sketch_edges },
  children,
}: {
  axes: Axes;
  children: ComponentChildren;
}) {
  return (
    <div class="sketch" dir="ltr">
      <span class="sketch-up">{titleOf(find)}</span>
      <div class="sketch-paper">{children}</div>
      <span class="sketch-across">
        <span>{formatNumber(sketch_edges[0])}</span>
        <b>{headingOf(vary)}</b>
        <span>{formatNumber(sketch_edges[1])}</span>
      </span>
    </div>
  );
}

export const SketchLines = ({ sketches, label }: { sketches: Heights[]; label: string }) => (
  <svg
    viewBox="0 0 100 100"
    preserveAspectRatio="none"
    role="img"
    aria-label={label}
    class={sketches.length > 1 ? "many" : ""}
  >
    {sketches.map((heights, index) => (
      <path key={index} d={pathOf(heights)} />
    ))}
  </svg>
);
