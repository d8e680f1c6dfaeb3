/** What can be read off a stretch of a graph. Gaps (NaN), where a body did not exist, are skipped. */

export type Column = ArrayLike<number>;

/** The least and greatest value; `[Infinity, -Infinity]` when there is none. */
export function extent(columns: Column[]): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      if (column[i] < low) low = column[i];
      if (column[i] > high) high = column[i];
    }
  }
  return [low, high];
}

/** The least-squares line through the points, or null without two different x. */
export function fitLine(
  xs: Column,
  ys: Column,
): { slope: number; meanX: number; meanY: number } | null {
  let count = 0;
  let meanX = 0;
  let meanY = 0;
  let spreadX = 0;
  let spreadXY = 0;
  // Welford's update, since raw sums of squares lose the slope of a short range late in a run.
  for (let i = 0; i < xs.length; i++) {
    if (Number.isNaN(xs[i] + ys[i])) continue;
    count++;
    const dx = xs[i] - meanX;
    meanX += dx / count;
    meanY += (ys[i] - meanY) / count;
    spreadX += dx * (xs[i] - meanX);
    spreadXY += dx * (ys[i] - meanY);
  }
  return spreadX > 0 ? { slope: spreadXY / spreadX, meanX, meanY } : null;
}

/** Cycles may differ from their mean by this share and still count as one oscillation. */
const PERIOD_SCATTER = 0.05;
/** A swing below this share of a typical value is rounding noise. */
const MIN_SWING = 1e-4;

/** The time per cycle, or null unless the values swing evenly for a cycle and a half or more. */
export function findPeriod(times: Column, values: Column, typical = 1): number | null {
  const [low, high] = extent([values]);
  if (!(high - low > MIN_SWING * typical)) return null;
  const middle = (low + high) / 2;
  const crossings: number[] = [];
  for (let i = 1; i < values.length; i++) {
    const [before, after] = [values[i - 1] - middle, values[i] - middle];
    if ((before < 0 && after >= 0) || (before >= 0 && after < 0)) {
      crossings.push(times[i - 1] + (before / (before - after)) * (times[i] - times[i - 1]));
    }
  }
  if (crossings.length < 3) return null;
  // From rise to rise and from fall to fall, which holds for a lopsided wave too.
  const cycles = crossings.slice(2).map((time, i) => time - crossings[i]);
  const period = cycles.reduce((sum, cycle) => sum + cycle) / cycles.length;
  // A single cycle has no other to agree with, so its two halves must.
  const witnesses = cycles.length > 1 ? cycles : [2 * (crossings[1] - crossings[0])];
  const even = witnesses.every((cycle) => Math.abs(cycle - period) <= PERIOD_SCATTER * period);
  return even ? period : null;
}
