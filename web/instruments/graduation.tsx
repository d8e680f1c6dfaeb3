/** A stretch of a scale, seen from close by. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { multiples } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import type { Unit } from "../core/units.ts";
import { useSize } from "../ui/hooks.ts";

/** Pixels. */
const LEAST_MARK_GAP = 2.5;
const LEAST_NUMBER_GAP = 36;
const SCALE_TOP = 22;

interface GraduationProps {
  label: string;
  /** Its label is the only reading, so the keyboard stops at it. */
  isRead?: boolean;
  /** What lies in its middle, and how much is in view. */
  middle: number;
  span: number;
  /** Where the scale ends. It starts at zero. */
  length: number;
  resolution: number;
  unit: Unit;
  /** What lies above the marks, given the pixel of a place. */
  children: (x: (place: number) => number) => ComponentChildren;
}

export function Graduation(props: GraduationProps) {
  const { middle, span, length, resolution, unit } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const x = (place: number) => ((place - middle) / span + 0.5) * width;
  const [from, to] = [Math.max(0, middle - span / 2), Math.min(length, middle + span / 2)];
  /** The fewest divisions that take so many pixels. */
  const every = (pixels: number) => {
    const wanted = (pixels * span) / (width || 1) / resolution;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(wanted)));
    return ([1, 5].find((factor) => factor * power >= wanted) ?? 10) * power;
  };
  const numbered = Math.max(10, every(LEAST_NUMBER_GAP));
  const marks = width && from < to ? multiples(from, to, every(LEAST_MARK_GAP) * resolution) : [];
  return (
    <div class="graduation" ref={ref}>
      <svg role="img" aria-label={props.label} tabindex={props.isRead ? 0 : undefined}>
        {from < to && (
          <rect class="wood" x={x(from)} y={SCALE_TOP} width={x(to) - x(from)} height={34} />
        )}
        {marks.map((place) => {
          const count = Math.round(place / resolution);
          const height = count % numbered === 0 ? 15 : (2 * count) % numbered === 0 ? 11 : 7;
          return (
            <g key={count} transform={`translate(${x(place)} ${SCALE_TOP})`}>
              <line y2={height} />
              {count % numbered === 0 && <text y={28}>{formatNumber(place / unit.size, 6)}</text>}
            </g>
          );
        })}
        {props.children(x)}
      </svg>
      <span class="graduation-unit">{unit.symbol}</span>
    </div>
  );
}
