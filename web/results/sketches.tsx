/** Sketches by themselves, before there are points to lay them over. */

import type { ComponentChildren } from "preact";
import { formatNumber } from "../core/numbers.ts";
import type { ExperimentState, LaidSketch } from "../generated/protocol.ts";
import { headingOf, titleOf } from "./words.ts";

/** From 0 to 1, at even steps from the left edge to the right. */
export type Heights = LaidSketch["heights"];
export type Axes = Pick<ExperimentState, "vary" | "find" | "sketch_edges">;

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
