/** The table's plot, what its fit gives, and the choices behind both. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { freshContext } from "../canvas/draw.ts";
import { download, slug } from "../core/files.ts";
import { t, tn } from "../core/text.ts";
import type {
  ExperimentState,
  FittedCurve,
  TablePlot,
  TableResult,
  TableRow,
  TableSpec,
} from "../generated/protocol.ts";
import { AsTable } from "../measure/chart/as-table.tsx";
import { chartPicture } from "../measure/chart/picture.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, SelectField } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/entry.tsx";
import { Form } from "../ui/form.tsx";
import { useSize } from "../ui/hooks.ts";
import { toastError } from "../ui/toast.tsx";
import { openRun } from "./class-bar.tsx";
import { ResultsPlot, worded } from "./plot.ts";
import { SketchFrame, SketchLines, sketchesInWords } from "./sketches.tsx";
import { mayChange, type TableProps, tableOf } from "./table.ts";
import { headingOf, isExact, pointText, problemText, sourceName } from "./words.ts";

type Kind = NonNullable<TablePlot["fit"]>;

export const FITS: Record<Kind, { name: string; equation: string; terms: string[] }> = {
  line: {
    name: t("Line"),
    equation: "y = gradient·x + intercept",
    terms: ["gradient", "intercept"],
  },
  parabola: { name: t("Parabola"), equation: "y = a·x² + b·x + c", terms: ["a", "b", "c"] },
  power: { name: t("Power"), equation: "y = factor·x^exponent", terms: ["factor", "exponent"] },
  sine: {
    name: t("Sine"),
    equation: "y = amplitude·sin(2π·x/period + phase) + offset",
    terms: ["amplitude", "period", "phase", "offset"],
  },
};

/** Until one is chosen, the last column against the first. */
const plotOf = ({ plot, columns }: TableSpec): TablePlot =>
  plot ?? {
    x: columns[0].name,
    y: columns[columns.length - 1].name,
    log_x: false,
    log_y: false,
    fit: null,
    theory: false,
  };

/** @param props a `plain` one has no choices and no buttons */
export function Graph({ session, table, plain }: TableProps & { plain?: boolean }) {
  const { spec, fits, theory, rows, sketches } = table;
  const { experiment } = session.room.state;
  const drawn = sketches.map(({ heights }) => heights);
  const shapes =
    drawn.length > 0 ? t("Sketches: {shapes}", { shapes: sketchesInWords(drawn) }) : "";
  if (experiment && rows.length === 0 && (experiment.stage === "sketch" || sketches.length > 0)) {
    return (
      <SketchFrame axes={experiment}>
        <SketchLines sketches={drawn} label={shapes || t("Sketches")} />
      </SketchFrame>
    );
  }
  if (spec.columns.length < 2) return <p class="muted">{t("A graph needs two columns.")}</p>;
  const chart = new ResultsPlot(table, plotOf(spec), experiment);
  const { entries, note } = chart.legend();
  const save = () =>
    chartPicture(chart).then((png) => download(`${slug(chart.title)}.png`, png), toastError);
  return (
    <>
      <Canvas
        chart={chart}
        onPick={(row) => experiment && session.room.isHost && openPoint(session, experiment, row)}
      />
      {entries.length > 1 && (
        <ul class="plot-key">
          {entries.map(({ name, color, dash }) => (
            <li key={name} class={dash?.length ? "dashed" : ""} style={{ "--swatch": color }}>
              {name}
            </li>
          ))}
        </ul>
      )}
      {shapes && <p class="visually-hidden">{shapes}</p>}
      {note && <p class="muted">{note}</p>}
      {fits.map((fit) => (
        <FitFacts key={fit.real} chart={chart} fit={fit} />
      ))}
      {theory?.problem && <p class="notice warn">{problemText(theory.problem)}</p>}
      {!plain && mayChange(session) && <Choices session={session} table={table} />}
      <div class="row" hidden={plain}>
        {mayChange(session) && chart.plot.fit && (
          <Button
            label={t("Work out a result")}
            kind="small"
            onClick={() => openResult(session, spec, chart.plot)}
          />
        )}
        <Button label={t("Save as PNG")} kind="small" onClick={save} />
      </div>
    </>
  );
}

/** The same is in the table of readings, for a keyboard. */
function openPoint(session: Session, experiment: ExperimentState, row: TableRow) {
  const toggle = () =>
    tableOf(session).change(() => ({ type: "update_row", row: row.id, left_out: !row.left_out }));
  openDialog(pointText(experiment, row), (close) => (
    <>
      <p>
        {row.point?.measured
          ? t("This point was measured.")
          : t("This point was read by eye or typed.")}
      </p>
      <Button label={t("Open its run")} kind="primary" onClick={() => openRun(session, row.id)} />
      <Button
        label={row.left_out ? t("Use it again") : t("Leave it out")}
        onClick={() => toggle().then(close, toastError)}
      />
    </>
  ));
}

function Canvas({ chart, onPick }: { chart: ResultsPlot; onPick(row: TableRow): void }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  useLayoutEffect(() => {
    if (!ref.current || !width || !height) return;
    chart.draw({ ctx: freshContext(ref.current, width, height), width, height });
  });
  return (
    <div class="results-plot">
      <canvas
        onClick={({ offsetX, offsetY }) => {
          const row = chart.pointAt(offsetX, offsetY);
          if (row) onPick(row);
        }}
        ref={ref}
        role="img"
        aria-label={t("{title} chart", { title: chart.title })}
      />
      <AsTable chart={chart} />
    </div>
  );
}

function FitFacts({ chart, fit }: { chart: ResultsPlot; fit: FittedCurve }) {
  const { terms, results } = chart.factsOf(fit);
  const problems = [fit.problem, ...fit.results.map(({ problem }) => problem)];
  const isCertain = fit.terms.some(({ uncertainty }) => uncertainty === null);
  const isOnCurve = isExact(fit.terms[0]?.value, fit.terms[0]?.uncertainty ?? 0);
  const line = ([name, value]: string[], kind: string) => (
    <p key={name} class={kind}>
      {`${name} = `}
      <b class="number">{value}</b>
    </p>
  );
  return (
    <div class={fit.real ? "fit real" : "fit"} role="group" aria-label={sourceName(fit.real)}>
      {results.map((fact) => line(fact, "fit-result"))}
      {terms.map((fact) => line(fact, "fit-term"))}
      {problems.map((problem) => problem && <p key={problem.message}>{problemText(problem)}</p>)}
      <p class="muted">
        {[
          sourceName(fit.real),
          tn("{count} row", "{count} rows", fit.count),
          isCertain && t("too few for an uncertainty"),
          !isCertain &&
            !fit.problem &&
            (isOnCurve ? t("no scatter to take an uncertainty from") : t("± standard error")),
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
  );
}

function Choices({ session, table: { spec, theory } }: TableProps) {
  const table = tableOf(session);
  const plot = plotOf(spec);
  const set = (field: keyof TablePlot) => (value: unknown) =>
    table.changeSpec((now) => ({ plot: { ...plotOf(now), [field]: value } }));
  const columns = spec.columns.map((column) => [column.name, headingOf(column)] as const);
  const kinds = Object.entries(FITS).map(([kind, { name }]) => [kind, name] as const);
  return (
    <div class="plot-choices">
      <SelectField label={t("Up (y)")} options={columns} value={plot.y} onChange={set("y")} />
      <Checkbox label={t("Log y")} checked={plot.log_y} onChange={set("log_y")} />
      <SelectField label={t("Across (x)")} options={columns} value={plot.x} onChange={set("x")} />
      <Checkbox label={t("Log x")} checked={plot.log_x} onChange={set("log_x")} />
      <SelectField<string | null>
        label={t("Fit")}
        options={[[null, t("None")], ...kinds]}
        value={plot.fit}
        onChange={set("fit")}
      />
      <Checkbox label={t("Theory")} checked={plot.theory} onChange={set("theory")} />
      {plot.fit && <p class="muted">{worded(FITS[plot.fit].equation)}</p>}
      {theory?.columns.map((name) => (
        <div key={name}>
          <TextField
            label={t("In theory, {name} =", { name })}
            value={spec.columns.find((column) => column.name === name)?.theory ?? ""}
            onCommit={(text) => table.changeColumn(name, { theory: text || null })}
          />
        </div>
      ))}
    </div>
  );
}

/** A plot has one result of its own here; a lesson's file may give it several. */
function openResult(session: Session, { results }: TableSpec, { x, y, fit }: TablePlot) {
  const old = results.find((one) => one.x === x && one.y === y && one.fit === fit);
  const { terms } = FITS[fit as Kind];
  const others = (all: TableResult[]) =>
    all.filter((one) => JSON.stringify(one) !== JSON.stringify(old));
  const keep = (own: object[]) =>
    tableOf(session).changeSpec((spec) => ({ results: [...others(spec.results), ...own] }));
  const input = { autocapitalize: "off", spellcheck: false } as const;
  openDialog(t("Work out a result"), (close) => (
    <>
      <p class="muted">
        {t("It can use {names}, as in {example}.", {
          names: terms.join(", "),
          example: `2/${terms[0]}`,
        })}
      </p>
      <Form
        parts={[
          { name: "label", label: t("Name"), initial: old?.label, inline: true, input },
          { name: "formula", label: t("Formula"), initial: old?.formula, inline: true, input },
          { name: "unit", label: t("Unit"), initial: old?.unit, inline: true, input },
        ]}
        action={t("Work it out")}
        kind="primary"
        onSubmit={(texts) => keep([{ ...texts, x, y, fit }]).then(close)}
      />
      {old && <Button label={t("Delete it")} onClick={() => keep([]).then(close, toastError)} />}
    </>
  ));
}
