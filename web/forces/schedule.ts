/** A schedule: a factor over the run's time. */

import { type Point, TURN } from "../core/math.ts";
import type { Scale } from "../core/scale.ts";
import { t } from "../core/text.ts";
import type { ScheduleSpec } from "../generated/protocol.ts";

/** When it comes on and when it goes off. Null is from the start, or for ever. */
export type Interval = [from: number | null, until: number | null];

export const ofPoints = (points: Point[]): ScheduleSpec => ({
  points,
  frequency: null,
  phase: null,
});

export function factorAt(schedule: ScheduleSpec | null, time: number) {
  if (!schedule) return 1;
  const { points, frequency, phase } = schedule;
  if (!points) return Math.sin(TURN * (frequency ?? 0) * time + (phase ?? 0));
  const next = points.findIndex(([at]) => at > time);
  if (next <= 0) return points[next < 0 ? points.length - 1 : 0][1];
  const [[start, low], [end, high]] = points.slice(next - 1, next + 1);
  return low + ((high - low) * (time - start)) / (end - start);
}

export function during([from, until]: Interval) {
  const jump = (time: number | null, factors: number[]) =>
    time === null ? [] : factors.map((factor): Point => [time, factor]);
  return ofPoints([...jump(from ?? (until === null ? 0 : null), [0, 1]), ...jump(until, [1, 0])]);
}

/** If all that it does is to switch on, or off, or both. */
export function intervalOf(schedule: ScheduleSpec | null): Interval | null {
  const points = schedule?.points ?? [];
  if (points.length === 0) return null;
  const [first, last] = [points[0], points[points.length - 1]];
  const interval: Interval = [first[1] ? null : first[0], last[1] ? null : last[0]];
  return String(during(interval).points) === String(points) ? interval : null;
}

/** A few words for a caption, or none. */
export function whenItActs(schedule: ScheduleSpec | null, scale: Scale) {
  if (schedule?.frequency) return scale.format(schedule.frequency, "Hz");
  const [start = null, end = null] = intervalOf(schedule) ?? [];
  const [from, until] = [start, end].map((time) => scale.format(time ?? 0, "s"));
  if (start !== null && start > 0)
    return end === null ? t("from {from}", { from }) : t("{from} to {until}", { from, until });
  return end === null ? "" : t("until {until}", { until });
}
