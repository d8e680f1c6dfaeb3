/** The row of charts under the scene, and the button that brings it out. */

import { createRef, Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { useFocusHeir } from "../../ui/hooks.ts";
import { MEASURE_ICONS } from "../icons.ts";
import type { Bench } from "../index.tsx";
import { EnergyCard, GraphCard, HistogramCard } from "./cards.tsx";
import type { Charted } from "./dock.ts";

const element = createRef<HTMLElement>();
/** On a small page, an open panel takes the charts' place. */
const inSight = () => Boolean(element.current?.offsetParent);

export function ChartDock({ bench }: { bench: Bench }) {
  const { app, setup, dock, catalog } = bench;
  const { charts, wanted, time } = dock;
  const [tall, setTall] = useState(false);
  const enlarge = useRef<HTMLButtonElement>(null);
  const row = useFocusHeir<HTMLDivElement>(() => (dock.open ? enlarge.current : app.view.canvas));
  useLayoutEffect(() => {
    if (!wanted || !dock.open) return;
    if (!inSight()) app.panels.close();
    const card = row.current?.children[wanted.chart ? charts.indexOf(wanted.chart) : 0];
    requestAnimationFrame(() => card?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }, [wanted]);

  function card(chart: Charted) {
    if (chart === "energy") return <EnergyCard key={chart} bench={bench} />;
    if (chart === "histogram") return <HistogramCard key={chart} bench={bench} />;
    return <GraphCard key={chart} bench={bench} graph={chart} />;
  }

  return (
    <section
      ref={element}
      class={tall ? "chart-dock tall" : "chart-dock"}
      aria-label={t("Charts")}
      data-count={charts.length}
      hidden={!dock.open}
    >
      <div class="charts" ref={row}>
        <Fragment key={setup.lessons}>{catalog.loaded && charts.map(card)}</Fragment>
      </div>
      <div class="chart-tools">
        <IconButton
          ref={enlarge}
          label={t("Larger charts")}
          icon={MEASURE_ICONS.enlarge}
          pressed={tall}
          onClick={() => setTall(!tall)}
        />
        {setup.graphs.length > 0 && (
          <>
            <IconButton
              label={t("Zoom in on time")}
              icon={MEASURE_ICONS.zoomIn}
              onClick={() => time.zoomIn()}
            />
            <IconButton
              label={t("Zoom out on time")}
              icon={MEASURE_ICONS.zoomOut}
              onClick={() => time.zoomOut()}
            />
          </>
        )}
      </div>
    </section>
  );
}

export function ChartToggle({ bench: { dock } }: { bench: Bench }) {
  function toggle() {
    dock.open = !inSight();
    dock.wanted = { chart: null };
  }
  if (dock.charts.length === 0) return null;
  return (
    <Button
      label={t("Charts")}
      icon={MEASURE_ICONS.graph}
      labelled="never"
      kind="chart-toggle"
      aria-expanded={dock.open}
      onClick={toggle}
    />
  );
}
