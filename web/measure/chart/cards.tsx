/** Each kind of chart in its card, with the buttons that it needs. */

import type { ComponentProps } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Point } from "../../core/math.ts";
import { t } from "../../core/text.ts";
import type { Graph } from "../../generated/protocol.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { ICONS } from "../../ui/icons.ts";
import { saveCsv } from "../export.ts";
import type { Bench } from "../index.tsx";
import { ChartCard } from "./card.tsx";
import { entryText, type Legend } from "./chart.ts";
import { EnergyBars } from "./energy.ts";
import type { Frame } from "./frame.ts";
import { LiveGraph } from "./graph.ts";
import { listenToGraph } from "./graph-input.ts";
import { SpeedHistogram } from "./histogram.ts";
import { useWhyEmpty } from "./why-empty.ts";

/** With more lines than this, their values need the space. */
const HINT_ROOM = 3;

export function HistogramCard({ bench }: { bench: Bench }) {
  const chart = useMemo(() => new SpeedHistogram(bench), []);
  return (
    <ChartCard bench={bench} chart={chart} onClose={() => bench.setup.show("histogram", false)} />
  );
}

export function EnergyCard({ bench }: { bench: Bench }) {
  const chart = useMemo(() => new EnergyBars(bench), []);
  const { app, setup, readouts } = bench;

  function toggleZero() {
    const centre: Point = [readouts.ofSystem("x"), readouts.ofSystem("y")];
    setup.energyZero = setup.energyZero || centre.some(Number.isNaN) ? null : centre;
  }

  // Bodies that attract each other have their zero infinitely far apart, which is no place.
  const zero = app.room.settings.gravity.some(Boolean) && (
    <Button
      label={t("Zero here")}
      title={t("Count potential energy from the height where the centre of mass is now")}
      kind="small chart-action"
      pressed={setup.energyZero !== null}
      onClick={toggleZero}
    />
  );
  return (
    <ChartCard
      bench={bench}
      chart={chart}
      kind="energy"
      buttons={zero}
      onClose={() => bench.setup.show("energy", false)}
    />
  );
}

export function GraphCard({ bench, graph }: { bench: Bench; graph: Graph }) {
  const { app, setup, dock } = bench;
  const { room } = app;
  const { time } = dock;
  const chart = useMemo(() => new LiveGraph(bench, graph), []);
  const whyEmpty = useWhyEmpty(app, graph);
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<Frame>(null);
  const spoken = useRef<ComponentProps<"canvas">>({});
  useLayoutEffect(() => {
    listenToGraph(canvas.current as HTMLElement, time, (x, y) =>
      frame.current ? chart.tickAt(frame.current, x, y) : time.now,
    );
    return () => chart.close();
  }, []);

  /** To a screen reader the plot is a slider along time, which speaks the values where it stands. */
  function asSlider({ caption, entries, note }: Legend) {
    const wouldChatter = document.activeElement === canvas.current && !time.mark && !room.paused;
    const seconds = (tick: number) => Number(room.scale.seconds(tick).toPrecision(6));
    if (wouldChatter) return spoken.current;
    spoken.current = {
      role: "slider",
      tabIndex: 0,
      "aria-description": t(
        "Arrows and Page Up or Down move the cursor, Shift selects, Escape clears.",
      ),
      "aria-valuemin": seconds(time.from),
      "aria-valuemax": seconds(time.to),
      "aria-valuenow": seconds(time.cursor),
      "aria-valuetext": [caption, ...entries.map(entryText), ...(note ? [note] : [])].join("; "),
    };
    return spoken.current;
  }

  const earlier = dock.following(() => chart.earlierRuns);

  function forget() {
    dock.recording.earlier.forget();
    dock.redraw();
    canvas.current?.focus();
  }

  function clear() {
    time.unpin();
    canvas.current?.focus();
  }

  return (
    <ChartCard
      bench={bench}
      chart={chart}
      kind="graph"
      note={whyEmpty}
      canvas={canvas}
      plot={asSlider}
      hint={({ entries }) =>
        !time.range &&
        entries.length <= HINT_ROOM && (
          <p class="chart-hint">{t("Drag across the graph for a slope, an area or a period.")}</p>
        )
      }
      buttons={
        <>
          {dock.following(() => time.mark) && (
            <Button
              label={t("Clear")}
              title={t("Clear the cursor and read live values (Escape)")}
              kind="small chart-action"
              onClick={clear}
            />
          )}
          {earlier.length > 0 && (
            <IconButton
              label={t("Forget earlier runs: {runs}", {
                runs: earlier.map(({ label }) => label).join("; "),
              })}
              icon={ICONS.trash}
              onClick={forget}
            />
          )}
          <IconButton
            label={t("Save as CSV")}
            icon={ICONS.download}
            onClick={() => saveCsv(bench, [graph])}
          />
        </>
      }
      onDrawn={(drawn) => {
        frame.current = drawn;
      }}
      onClose={() => {
        setup.graphs = setup.graphs.filter((other) => other !== graph);
      }}
    />
  );
}
