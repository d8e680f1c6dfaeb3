/** A chart in the dock: its title and buttons, its canvas, and its numbers as text. */

import type { ComponentChildren, ComponentProps, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { freshContext } from "../../canvas/draw.ts";
import { t } from "../../core/text.ts";
import { Icon, IconButton } from "../../ui/button.tsx";
import { useSize } from "../../ui/hooks.ts";
import { ICONS } from "../../ui/icons.ts";
import { saveFile } from "../export.ts";
import { MEASURE_ICONS } from "../icons.ts";
import type { Bench } from "../index.tsx";
import { AsTable } from "./as-table.tsx";
import type { Chart, Legend, LegendEntry } from "./chart.ts";
import type { Frame } from "./frame.ts";
import { chartPicture } from "./picture.ts";

interface CardProps {
  bench: Bench;
  chart: Chart;
  kind?: string;
  /** In place of the legend's. */
  note?: string;
  buttons?: ComponentChildren;
  onClose: () => void;
  /** Gives the canvas further attributes. */
  plot?: (legend: Legend) => ComponentProps<"canvas">;
  /** Under the numbers. */
  hint?: (legend: Legend) => ComponentChildren;
  canvas?: RefObject<HTMLCanvasElement | null>;
  onDrawn?: (frame: Frame) => void;
}

export function ChartCard({
  bench,
  chart,
  kind = "",
  note,
  buttons,
  onClose,
  plot,
  hint,
  canvas,
  onDrawn,
}: CardProps) {
  const { title } = chart;
  const own = useRef<HTMLCanvasElement>(null);
  const ref = canvas ?? own;
  const { width, height } = useSize(ref);
  const legend = bench.dock.following(() => chart.legend());
  legend.note = note ?? legend.note;
  useLayoutEffect(() => {
    if (!ref.current || !width || !height) return;
    const frame = chart.draw({ ctx: freshContext(ref.current, width, height), width, height });
    onDrawn?.(frame);
  });
  const numbers = useRef<HTMLDivElement>(null);
  const [isLetGo, setLetGo] = useState(false);
  const facts = legend.entries.flatMap((entry) => entry.facts ?? []).length;
  // A range's numbers lie under the plot, which on a phone is out of sight.
  useLayoutEffect(() => {
    if (isLetGo && facts > 0) numbers.current?.scrollIntoView({ block: "nearest" });
  }, [isLetGo, facts]);
  return (
    <figure class={`chart ${kind}`} aria-label={title}>
      <div class="chart-head">
        <h2>{title}</h2>
        <AsTable chart={chart} note={note} />
        <div class="chart-buttons">
          {buttons}
          <IconButton
            label={t("Save as PNG")}
            icon={MEASURE_ICONS.picture}
            onClick={() => saveFile(bench.app, title, "png", () => chartPicture(chart))}
          />
          <IconButton label={t("Close chart")} icon={ICONS.close} onClick={onClose} />
        </div>
      </div>
      <div class="chart-body">
        <div
          class="chart-plot"
          onPointerDown={() => setLetGo(false)}
          onPointerUp={() => setLetGo(true)}
        >
          <canvas
            ref={ref}
            role="img"
            aria-label={t("{title} chart", { title })}
            {...plot?.(legend)}
          />
        </div>
        <div
          ref={numbers}
          class="chart-numbers"
          role="group"
          aria-label={t("{title} readout", { title })}
          tabIndex={0}
        >
          <span class="chart-caption">{legend.caption}</span>
          {legend.note && <span class="chart-note">{legend.note}</span>}
          <ul class="chart-entries">
            {legend.entries.map((entry, index) => (
              <EntryItem key={index} {...entry} />
            ))}
          </ul>
          {hint?.(legend)}
        </div>
      </div>
    </figure>
  );
}

function EntryItem({ name, color, dash, value, facts }: LegendEntry) {
  return (
    <li>
      <span class="chart-entry">
        <Icon
          path={dash ? "M0 12h24" : "M5 12h14"}
          kind={dash ? "key-line" : "key-bar"}
          style={{ color, strokeDasharray: dash?.join(" ") || "none" }}
        />
        <span>{name}</span> {!facts && <b class="number">{value}</b>}
      </span>
      {facts?.map(([fact, text]) => (
        <span key={fact} class="chart-fact">
          {" "}
          {fact} <b class="number">{text}</b>
        </span>
      ))}
    </li>
  );
}
