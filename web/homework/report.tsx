/** A pupil's work to be read: by their teacher, by themselves once it is closed, and on paper. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { freshContext } from "../canvas/draw.ts";
import { formatNumber, formatQuantity } from "../core/numbers.ts";
import { ofLesson, t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { StepWork, TableReply, WorkView } from "../generated/protocol.ts";
import { AsTable } from "../measure/chart/as-table.tsx";
import { printAs, SHARPNESS } from "../print/paper.tsx";
import { ResultsPlot } from "../results/plot.ts";
import { digitsOf, headingOf, problemText, sourceName } from "../results/words.ts";
import { useSize } from "../ui/hooks.ts";
import { Comment, Displaced, Introduction, Task } from "./parts.tsx";
import { Filled, fullTime, scoreText } from "./words.tsx";

const ANSWER_DIGITS = 7;
const EXPECTED_DIGITS = 4;

interface ReportProps {
  work: WorkView;
  /** Takes the place of each comment. One past the last step is the whole work's. */
  commenter?: (index: number, text: string) => ComponentChildren;
  onPaper?: boolean;
}

/** While the component is there, the page prints as this report. */
export function usePrintedReport(work: () => WorkView | null) {
  const latest = useRef(work);
  latest.current = work;
  useLayoutEffect(
    () =>
      printAs(() => {
        const now = latest.current();
        return now && <Report work={now} onPaper />;
      }),
    [],
  );
}

export function Report({ work, commenter, onPaper = false }: ReportProps) {
  const { steps, table, figures } = work;
  const comment = commenter ?? ((_, text) => <Comment text={text} />);
  // Readings that no step asked for are still the pupil's work.
  const isUnasked = table.rows.length > 0 && !steps.some(({ kind }) => kind === "table");
  return (
    <article class="report stack">
      {onPaper && (
        <header>
          <h1>{ofLesson(work.brief.title)}</h1>
          <p class="row spread">
            <b>{work.name}</b>
            <span>{fullTime(work.changed)}</span>
          </p>
        </header>
      )}
      <Introduction work={work} />
      {onPaper &&
        work.formula &&
        steps.every(({ kind, done }) => done || kind !== "prediction") && (
          <p class="formula">
            <Filled text={work.formula} figures={figures} />
          </p>
        )}
      {steps.map((step, index) => (
        <Task key={index} work={work} index={index}>
          {step.kind === "table" && <StillTable table={table} />}
          {step.kind === "graph" && <StillPlot table={table} onPaper={onPaper} />}
          {step.kind !== "table" && step.kind !== "graph" && <Given {...{ step, figures }} />}
          {comment(index, step.comment)}
        </Task>
      ))}
      {isUnasked && <StillTable table={table} />}
      {work.score && work.score[1] > 0 && <h2>{scoreText(work.score)}</h2>}
      {comment(steps.length, work.comment)}
    </article>
  );
}

function Given({ step, figures }: { step: StepWork } & Pick<WorkView, "figures">) {
  const { answer, choices, unit, right, expected } = step;
  const written = (value: number, digits: number) =>
    choices.length > 0 ? (
      <Filled text={choices[value] ?? ""} figures={figures} />
    ) : (
      formatQuantity(value, unit, digits)
    );
  const isEmpty = answer.value === null && !answer.text;
  return (
    <>
      <p class={isEmpty ? "muted" : "as-typed given"}>
        {isEmpty && t("No answer")}
        {answer.value === null ? answer.text : written(answer.value, ANSWER_DIGITS)}
      </p>
      {expected !== null && (
        <p class="row">
          {!isEmpty && (
            <b class={right ? "right" : "wrong"}>{right ? t("Correct") : t("Not correct")}</b>
          )}
          {!(right && choices.length > 0) && (
            <>
              <span class="muted">{t("Right answer")}</span>
              <span>
                {written(expected, EXPECTED_DIGITS)}
                {choices.length === 0 && ` ± ${formatQuantity(100 * step.tolerance, "%")}`}
              </span>
            </>
          )}
        </p>
      )}
      {answer.displaced.map((text) => (
        <Displaced key={text} text={text} />
      ))}
    </>
  );
}

function StillTable({ table: { spec, rows } }: { table: TableReply }) {
  if (rows.length === 0) return <p class="muted">{t("There are no readings yet.")}</p>;
  return (
    <>
      <div class="sheet" role="group" aria-label={t("Readings")} tabIndex={0}>
        <table class="readings">
          <thead>
            <tr>
              <th scope="col">{t("Row")}</th>
              {spec.columns.map((column) => (
                <th key={column.name} scope="col">
                  {headingOf(column)}
                </th>
              ))}
              <th scope="col">{t("Source")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, values, real, left_out, disturbed }, index) => (
              <tr key={id} class={left_out ? "left-out" : ""}>
                <th scope="row">{`${index + 1}${disturbed ? "*" : ""}`}</th>
                {spec.columns.map((column) => (
                  <td key={column.name} class="number">
                    {formatNumber(values[column.name] ?? NaN, digitsOf(column))}
                  </td>
                ))}
                <td>{left_out ? t("Left out") : sourceName(real)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.some(({ disturbed }) => disturbed) && (
        <p class="muted">{t("* Wind, a hand or an edit disturbed that run.")}</p>
      )}
    </>
  );
}

function StillPlot({ table, onPaper }: { table: TableReply; onPaper: boolean }) {
  const { plot } = table.spec;
  if (!plot || table.rows.length === 0) return <p class="muted">{t("There is no graph yet.")}</p>;
  const chart = new ResultsPlot(table, plot);
  return (
    <div class="stack still-plot">
      <PlotCanvas chart={chart} onPaper={onPaper} />
      {table.fits.map((fit) => {
        const { terms, results } = chart.factsOf(fit);
        return (
          <div key={fit.real} class={fit.real ? "fit real" : "fit"}>
            {[...results, ...terms].map(([name, value], index) => (
              <p key={index} class={index < results.length ? "fit-result" : "fit-term"}>
                {`${name} = `}
                <b class="number">{value}</b>
              </p>
            ))}
            {fit.problem && <p>{problemText(fit.problem)}</p>}
            <p class="muted">{sourceName(fit.real)}</p>
          </div>
        );
      })}
    </div>
  );
}

function PlotCanvas({ chart, onPaper }: { chart: ResultsPlot; onPaper: boolean }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const size = useSize(ref);
  useLayoutEffect(
    () => {
      const canvas = ref.current as HTMLCanvasElement;
      const { clientWidth: width, clientHeight: height } = canvas;
      if (!width || !height) return;
      chart.draw({ ctx: freshContext(canvas, width, height, SHARPNESS), width, height });
    },
    // On paper it is drawn once, in the light theme.
    onPaper ? [] : [chart, size, theme.colors],
  );
  return (
    <div class="results-plot">
      <canvas ref={ref} role="img" aria-label={t("{title} chart", { title: chart.title })} />
      {!onPaper && <AsTable chart={chart} />}
    </div>
  );
}
