/** Sorting a class's numbers into bars, so that one joker's 999999 does not flatten the chart. */

import { niceStep } from "../../core/math.ts";

const ROUGH_BAR_COUNT = 12;
const FEWEST_BARS = 7;
/** Tukey's fence for far outliers, in interquartile ranges. */
const FENCE = 3;

export interface Spread {
  /** The middle of the first bar, in steps. */
  start: number;
  /** From one bar to the next. */
  step: number;
  counts: number[];
  /** How many answers lie outside all bars. */
  outliers: number;
  median: number;
}

/**
 * @param sorted at least one answer, rising
 * @param measured always gets a place on the chart
 */
export function spreadOf(sorted: number[], measured: number | null): Spread {
  const last = sorted.length - 1;
  const median = sorted[Math.floor(last / 2)] / 2 + sorted[Math.ceil(last / 2)] / 2;
  const lowQuartile = sorted[Math.ceil(last / 4)];
  const highQuartile = sorted[last - Math.ceil(last / 4)];
  // When most agree, those a little off are still part of the picture.
  const reach = FENCE * Math.max(Math.abs(highQuartile - lowQuartile), Math.abs(median) / 2);
  const near = sorted.filter((value) => reach === 0 || Math.abs(value - median) <= reach);
  const shown = measured === null ? near : [...near, measured];
  const low = Math.min(...shown);
  const high = Math.max(...shown);

  // Divided before subtracting, which cannot overflow.
  const rough = high / ROUGH_BAR_COUNT - low / ROUGH_BAR_COUNT;
  const step = niceStep(Math.max(rough, high / 200, -low / 200) || 1);
  const needed = Math.round(high / step) - Math.round(low / step) + 1;
  const margin = Math.max(0, Math.ceil((FEWEST_BARS - needed) / 2));
  const start = Math.round(low / step) - margin;
  const counts = new Array(needed + 2 * margin).fill(0);
  let outliers = 0;
  for (const value of sorted) {
    const bar = Math.round(value / step) - start;
    if (bar >= 0 && bar < counts.length) counts[bar]++;
    else outliers++;
  }
  return { start, step, counts, outliers, median };
}
