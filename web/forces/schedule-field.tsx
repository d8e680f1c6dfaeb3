/** The editor of a schedule, for pushes, joints and moving supports alike. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { niceStep, type Point } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import type { Scale } from "../core/scale.ts";
import { t } from "../core/text.ts";
import type { ScheduleSpec } from "../generated/protocol.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { SelectField } from "../ui/choices.tsx";
import { ICONS } from "../ui/icons.ts";
import { NumberField, type NumberProps, UnitBox, useNumberEntry } from "../ui/number-field.tsx";
import { toastError } from "../ui/toast.tsx";
import { during, factorAt, type Interval, intervalOf, ofPoints } from "./schedule.ts";

const FORMS = {
  always: t("Always"),
  interval: t("For a time"),
  sine: t("As a sine wave"),
  points: t("By a graph"),
};
export type ScheduleForm = keyof typeof FORMS;

/** A longer table helps nobody; such a schedule comes from a file. */
const MOST_ROWS = 40;
/** The sketch's width and height, and the room around its line. */
const [WIDTH, HEIGHT, INSET] = [240, 56, 5];

interface Props {
  label: string;
  scale: Scale;
  value: ScheduleSpec | null;
  onCommit(change: (old: ScheduleSpec | null) => ScheduleSpec | null): Promise<unknown>;
  /** Those that make sense here. By default all. */
  forms?: ScheduleForm[];
  /** One of the schedule's own numbers, as a field of the form that this is part of. */
  field(name: "frequency" | "phase", label: string): ComponentChildren;
}

function formOf(schedule: ScheduleSpec | null): ScheduleForm {
  if (!schedule) return "always";
  return schedule.points ? (intervalOf(schedule) ? "interval" : "points") : "sine";
}

/** Each begins with something that shows within a few seconds of watching. */
function freshOf(form: ScheduleForm, old: ScheduleSpec | null, { time }: Scale) {
  if (form === "sine") return { points: null, frequency: 0.5 / time, phase: 0 };
  if (form === "interval") return during([0, time]);
  const slope = ofPoints([
    [0, 1],
    [2 * time, 0.5],
  ]);
  return form === "always" ? null : old?.points ? old : slope;
}

export function ScheduleField(props: Props) {
  const { label, scale, value, onCommit, field } = props;
  // An interval is made of points too, so only the user can say that its points are meant.
  const [asPoints, setAsPoints] = useState(false);
  const form = asPoints && value?.points ? "points" : formOf(value);
  const options = (Object.entries(FORMS) as [ScheduleForm, string][]).filter(
    ([one]) => one === form || (props.forms?.includes(one) ?? true),
  );

  function choose(chosen: ScheduleForm) {
    setAsPoints(chosen === "points");
    return onCommit((old) => freshOf(chosen, old, scale));
  }

  return (
    <>
      <SelectField label={label} options={options} value={form} onChange={choose} />
      {value && <Sketch schedule={value} scale={scale} />}
      {form === "interval" && <IntervalFields {...props} />}
      {form === "sine" && [field("frequency", t("Frequency")), field("phase", t("Phase"))]}
      {form === "points" && <PointRows {...props} />}
    </>
  );
}

function IntervalFields({ scale, value, onCommit }: Props) {
  const shown = intervalOf(value) ?? [null, null];

  /** An end that would pass the other takes that along. */
  const set = (end: number) => (time: number | null) =>
    onCommit((old) => {
      const [from, until] = intervalOf(old) ?? shown;
      const next: Interval = end ? [from, time] : [time, until];
      const backwards = next[0] !== null && next[1] !== null && next[0] > next[1];
      const length = (until ?? 0) - (from ?? 0);
      if (backwards && !end) next[1] = (time ?? 0) + length;
      return during(next);
    });

  const ends = [
    { label: t("From"), placeholder: t("the start") },
    { label: t("Until"), placeholder: t("for ever") },
  ];
  return ends.map((words, end) => (
    <NumberField
      key={end}
      {...words}
      unit={scale.gauge("s")}
      value={shown[end]}
      optional
      onCommit={set(end)}
    />
  ));
}

function PointRows({ scale, value, onCommit }: Props) {
  const points = value?.points ?? [];
  if (points.length > MOST_ROWS)
    return (
      <p class="muted">
        {t("Its {count} points come from the scene file.", { count: points.length })}
      </p>
    );
  const change = (edit: (points: Point[]) => Point[]) =>
    onCommit((old) => ofPoints(edit(old?.points ?? points)));
  // The sort keeps the order of equal times, which are a jump.
  const set = (row: number, part: number) => (number: number) =>
    change((all) =>
      all
        .map((point, index): Point => {
          if (index !== row) return point;
          return part ? [point[0], number] : [number, point[1]];
        })
        .sort((a, b) => a[0] - b[0]),
    );
  const longer = (all: Point[]): Point[] => {
    const [time, factor] = all[all.length - 1];
    return [...all, [time + scale.time, factor]];
  };

  return (
    <div class="schedule-points">
      <span class="muted">{t("Time")}</span>
      <span class="muted">{t("Factor")}</span>
      {points.map(([time, factor], row) => {
        const number = row + 1;
        return (
          <div class="schedule-point" key={row}>
            <Cell
              label={t("Time of point {number}", { number })}
              unit={scale.gauge("s")}
              value={time}
              onCommit={set(row, 0)}
            />
            <Cell
              label={t("Factor of point {number}", { number })}
              value={factor}
              onCommit={set(row, 1)}
            />
            <IconButton
              label={t("Remove point {number}", { number })}
              icon={ICONS.close}
              disabled={points.length === 1}
              onClick={() => change((all) => all.filter((_, i) => i !== row)).catch(toastError)}
            />
          </div>
        );
      })}
      <Button
        label={t("Add a point")}
        icon={ICONS.plus}
        kind="small"
        onClick={() => change(longer).catch(toastError)}
      />
    </div>
  );
}

function Cell(props: NumberProps) {
  const { input, problem } = useNumberEntry(props);
  return (
    <div>
      <UnitBox symbol={props.unit?.symbol}>
        <input {...input} />
      </UnitBox>
      {problem}
    </div>
  );
}

/** The factor against time, from time zero to a little after its last change. */
function Sketch({ schedule, scale }: { schedule: ScheduleSpec; scale: Scale }) {
  const { points, frequency } = schedule;
  const last = points ? 1.25 * points[points.length - 1][0] : 2 / (frequency ?? NaN);
  const end = last > 0 && last < Infinity ? niceStep(last) : scale.time;
  const at = (time: number): Point => [time, factorAt(schedule, time)];
  const line = points
    ? [at(-1e-9 * end), ...points.filter(([time]) => time >= 0), at(end)]
    : Array.from({ length: 65 }, (_, index) => at((index * end) / 64));
  const factors = line.map(([, factor]) => factor);
  const [low, high] = [Math.min(0, ...factors), Math.max(0, ...factors) || 1];
  const x = (time: number) => INSET + ((WIDTH - 2 * INSET) * time) / end;
  const y = (factor: number) => INSET + ((HEIGHT - 2 * INSET) * (high - factor)) / (high - low);
  return (
    <div class="schedule-sketch" aria-hidden="true" dir="ltr">
      <span>{`× ${formatNumber(high, 2)}`}</span>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={`M${INSET} 0V${HEIGHT}M0 ${y(0)}H${WIDTH}`} />
        <polyline points={line.map(([time, factor]) => `${x(time)},${y(factor)}`).join(" ")} />
      </svg>
      <span>{scale.format(end, "s")}</span>
    </div>
  );
}
