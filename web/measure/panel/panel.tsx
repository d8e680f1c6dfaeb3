/** The Measure panel: what is drawn on the scene, which charts are open, values and files. */

import type { Point } from "../../core/math.ts";
import { formatFixed } from "../../core/numbers.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import { t } from "../../core/text.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox, DecimalCommaBox, SelectField } from "../../ui/choices.tsx";
import { ICONS } from "../../ui/icons.ts";
import { NumberField } from "../../ui/number-field.tsx";
import { Section } from "../../ui/parts.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { saveCsv, saveScenePicture } from "../export.ts";
import { frameOptions } from "../frame.ts";
import { MEASURE_ICONS } from "../icons.ts";
import type { Bench } from "../index.tsx";
import { ARROWS, CHARTS, MARKS, MAX_MARKED } from "../setup.ts";
import { GraphForm } from "./graph-form.tsx";
import { ValueTable } from "./value-table.tsx";

/** In seconds of watching. */
const STROBE_RANGE = [0.05, 10];

export function MeasurePanel({ bench }: { bench: Bench }) {
  const { app, setup } = bench;
  const choices = (labels: Record<string, string>) => (
    <div class="measure-choices">
      {Object.entries(labels).map(([name, label]) => (
        <Checkbox
          key={name}
          label={label}
          checked={setup.shows(name)}
          onChange={(on) => setup.show(name, on)}
        />
      ))}
    </div>
  );
  return (
    <div class="stack">
      <Section title={t("On the scene")}>
        {choices({ ...ARROWS, ...MARKS })}
        <OverlayOptions bench={bench} />
        <SelectField
          label={t("Seen from")}
          options={frameOptions(bench)}
          value={setup.frame}
          onChange={(frame) => {
            setup.frame = frame;
          }}
        />
        {setup.frame && (
          <p class="muted">{t("The view, trails, velocities and momenta are relative to that.")}</p>
        )}
      </Section>
      <Section title={t("Charts")}>
        {choices(CHARTS)}
        {/* A new selection or scene is what the user means to graph next. */}
        <GraphForm key={app.selection.key + setup.lessons + setup.frame} bench={bench} />
      </Section>
      <Section title={t("Values")}>
        <ValueTable bench={bench} />
      </Section>
      <Section title={t("Save")}>
        <SaveControls bench={bench} />
      </Section>
    </div>
  );
}

/** Each shows only while it has something to act on. */
function OverlayOptions({ bench: { app, setup } }: { bench: Bench }) {
  const { scale } = app.room;
  const arrows = Object.keys(ARROWS).some((name) => setup.shows(name));
  if (!arrows && !setup.shows("strobe") && !setup.shows("trails")) return null;

  function whose() {
    const names = setup.marked.map((id) => app.room.nameOf(id)).join(" · ");
    if (setup.picked) return t("Drawn on {names}. Select others to add them.", { names });
    if (setup.marked.length < MAX_MARKED)
      return t("Drawn on every free body. Select bodies to choose.");
    return t("Drawn on the first {count} bodies. Select bodies to choose.", { count: MAX_MARKED });
  }

  return (
    <>
      <p class="muted">{whose()}</p>
      {arrows && (
        <label class="field-row">
          <span>{t("Arrow length")}</span>
          {/* In powers of two, so that longer and shorter feel alike. */}
          <input
            type="range"
            min={-2}
            max={2}
            step={0.25}
            value={Math.log2(setup.arrowSize)}
            aria-valuetext={t("{factor} times", { factor: formatFixed(setup.arrowSize, 2) })}
            onInput={({ currentTarget }) => {
              setup.arrowSize = 2 ** currentTarget.valueAsNumber;
            }}
          />
        </label>
      )}
      {setup.shows("strobe") && (
        <NumberField
          label={t("Strobe every")}
          unit={scale.gauge("s")}
          value={setup.strobeInterval * scale.time}
          range={STROBE_RANGE.map((end) => end * scale.time) as Point}
          unsigned
          // A flash falls on a step, and the field shows the interval that results.
          onCommit={(seconds) => {
            setup.strobeInterval = Math.round(scale.ticks(seconds)) / TICKS_PER_SECOND;
          }}
        />
      )}
    </>
  );
}

function SaveControls({ bench }: { bench: Bench }) {
  const { app, setup, dock, instruments } = bench;

  function saveGraphs() {
    if (setup.graphs.length > 0) saveCsv(bench, setup.graphs);
    else toast(t("Add a graph first. The file holds what the graphs show."));
  }

  function keep() {
    const places = instruments.map(({ name, places }) => [
      name,
      setup.shows(name) ? places() : null,
    ]);
    const range = dock.time.range?.map((tick) => app.room.scale.seconds(tick)) ?? null;
    setup
      .keep({ ...Object.fromEntries(places), selected_range: range })
      .then(() => toast(t("The scene now opens with these instruments and charts.")), toastError);
  }

  return (
    <>
      <div class="row">
        <Button
          label={t("Graphs as CSV")}
          icon={ICONS.download}
          kind="small"
          onClick={saveGraphs}
        />
        <Button
          label={t("Scene as PNG")}
          icon={MEASURE_ICONS.picture}
          kind="small"
          onClick={() => saveScenePicture(app)}
        />
      </div>
      <DecimalCommaBox />
      {app.room.can("edit") && (
        <div class="row">
          <Button
            label={t("Keep this view with the scene")}
            title={t(
              "Everyone gets these instruments and charts, and so does a saved or downloaded scene",
            )}
            icon={ICONS.check}
            kind="small"
            onClick={keep}
          />
        </div>
      )}
    </>
  );
}
