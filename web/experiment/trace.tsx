/** The graph that a pupil reads a value from, where no instrument shows it. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { freshContext } from "../canvas/draw.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Channel, Measurement, Series } from "../generated/protocol.ts";
import { AsTable } from "../measure/chart/as-table.tsx";
import { fittedAxis } from "../measure/chart/axis.ts";
import { roundTicks } from "../measure/chart/chart.ts";
import { drawFrame, roomForMarks } from "../measure/chart/frame.ts";
import { drawDot, drawLine } from "../measure/chart/lines.ts";
import { Catalog } from "../measure/data/channels.ts";
import { Watcher } from "../measure/data/watcher.ts";
import type { Session } from "../room/session.ts";
import { useSize } from "../ui/hooks.ts";

/** ms between answers. */
const INTERVAL = 200;

const channelOf = ({ body, joint, quantity, zero, relative_to, span }: Channel) => ({
  ...{ body, joint, quantity, zero, relative_to, span },
});

/** The channels' values at each step, after the times of those steps. */
function useRecord({ connection, room }: Session, channels: Channel[]) {
  const record = useSignal<number[][]>([]);
  useLayoutEffect(() => {
    return new Watcher<Series>(
      connection,
      INTERVAL,
      (cursor) => ({ type: "series", channels, cursor }),
      (reply) => {
        const times = reply.values[0].map((_, index) =>
          room.scale.seconds(reply.first_tick + index),
        );
        const before = reply.restart ? [] : record.value;
        record.value = [times, ...reply.values].map((values, index) =>
          (before[index] ?? []).concat(values.map((value) => value ?? NaN)),
        );
      },
    ).stop;
  }, []);
  return record.value;
}

export function Trace({ session, measure }: { session: Session; measure: Measurement }) {
  const { scale } = session.room;
  const catalog = useMemo(() => new Catalog(session), []);
  const channels = [measure, measure.against].flatMap((one) => (one ? channelOf(one) : []));
  const [times = [], ys = [], xs = times] = useRecord(session, channels);
  const [up, across = { label: t("Time"), unit: "s" }] = channels.map(
    (channel) => catalog.quantity(channel) ?? { label: "", unit: "" },
  );
  /** Null follows the run. */
  const chosen = useSignal<number | null>(null);
  const last = Math.max(0, times.length - 1);
  const at = Math.min(chosen.value ?? last, last);
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);

  useLayoutEffect(() => {
    if (!ref.current || !width || !height) return;
    const paper = { ctx: freshContext(ref.current, width, height), width, height };
    const marks = roomForMarks(paper);
    const axis = (values: number[], unit: string, intervals: number) => {
      const known = values.filter(Number.isFinite);
      return fittedAxis(Math.min(...known), Math.max(...known), intervals, scale.gauge(unit));
    };
    const [x, y] = [across, up].map(({ label, unit }) =>
      unit ? t("{name} ({unit})", { name: label, unit: scale.gauge(unit).symbol }) : label,
    );
    const [xAxis, yAxis] = [axis(xs, across.unit, marks.across), axis(ys, up.unit, marks.up)];
    const frame = drawFrame(paper, xAxis, yAxis, { x, y });
    drawLine(paper.ctx, frame, xs, ys, { color: theme.colors.series[0], dash: [] });
    drawDot(paper.ctx, frame.x(xs[at]), frame.y(ys[at]), theme.colors.series[1]);
  });

  const title = t("{quantities} against {other}", { quantities: up.label, other: across.label });
  const reading = t("{found} at {set}", {
    found: scale.reading(ys[at], up.unit),
    set: scale.reading(xs[at], across.unit),
  });
  const tabulate = (most: number) => ({
    headings: [across.label, up.label],
    rows: roundTicks(0, last, most).map((tick) => [
      scale.reading(xs[tick], across.unit),
      scale.reading(ys[tick], up.unit),
    ]),
    isSampled: true,
  });
  return (
    <div class="trace">
      <div class="results-plot">
        <canvas ref={ref} role="img" aria-label={t("{title} chart", { title })} />
        <AsTable chart={{ title, tabulate }} />
      </div>
      <div class="slider">
        <input
          type="range"
          aria-label={t("Where to read the graph")}
          aria-valuetext={reading}
          max={last}
          value={at}
          onInput={({ currentTarget: { valueAsNumber } }) => {
            chosen.value = valueAsNumber < last ? valueAsNumber : null;
          }}
        />
        <span class="number">{reading}</span>
      </div>
    </div>
  );
}
