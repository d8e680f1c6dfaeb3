/** The steps while they can be worked on, with the experiment after the first predictions. */

import { Fragment } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t, tn } from "../../core/text.ts";
import { Workbench } from "../../experiment/workbench.tsx";
import type { Parameter, WorkView } from "../../generated/protocol.ts";
import { namesIn } from "../../lesson/bindings.ts";
import { Graph } from "../../results/graph.tsx";
import { Means } from "../../results/means.tsx";
import { Readings } from "../../results/readings.tsx";
import { TakeRow } from "../../results/take-row.tsx";
import { Button } from "../../ui/button.tsx";
import { StatusBadge } from "../../ui/parts.tsx";
import { Comment, Introduction, Task } from "../parts.tsx";
import { Filled } from "../words.tsx";
import { AnswerField } from "./answer.tsx";
import { Bench } from "./bench.ts";
import type { OwnWork } from "./own-work.ts";

export function Steps({ own, work }: { own: OwnWork; work: WorkView }) {
  const [bench] = useState(() => new Bench(own));
  useLayoutEffect(() => () => bench.close(), []);
  const { steps, table } = work;
  const { session } = bench;
  const waiting = steps.findIndex(({ kind, done }) => kind === "prediction" && !done);
  const shown = waiting < 0 ? steps : steps.slice(0, waiting + 1);
  const first = steps.findIndex(({ kind }) => kind !== "prediction");
  const hasTableStep = steps.some(({ kind }) => kind === "table");
  const experiment = <Experiment key="experiment" bench={bench} work={work} />;
  return (
    <>
      <Introduction work={work} />
      <Comment text={work.comment} />
      {shown.map((step, index) => (
        <Fragment key={index}>
          {index === first && experiment}
          <Task work={work} index={index}>
            {(step.kind === "table" || (step.kind === "graph" && !hasTableStep)) && (
              <Readings session={session} table={table} />
            )}
            {step.kind === "table" && !step.done && (
              <p class="muted">
                {tn("This step needs {count} row.", "This step needs {count} rows.", step.rows)}
              </p>
            )}
            {step.kind === "table" && table.groups.some(({ count }) => count > 1) && (
              <Means session={session} table={table} />
            )}
            {step.kind === "graph" && <Graph session={session} table={table} />}
            {step.kind !== "table" && step.kind !== "graph" && (
              <AnswerField own={own} work={work} index={index} />
            )}
            <Comment text={step.comment} />
          </Task>
        </Fragment>
      ))}
      {first < 0 && waiting < 0 && experiment}
      <p class="notice" role="status">
        {steps.every(({ done }) => done)
          ? t("Every step is done, and your teacher can see it. There is nothing to hand in.")
          : t("{done} of {total} steps done", {
              done: steps.filter(({ done }) => done).length,
              total: steps.length,
            })}
      </p>
    </>
  );
}

/** The work's are for the dealt values. The page works no formula out, so a stale one is "?". */
function figuresNow({ figures, values }: WorkView, sliders: Parameter[]) {
  const moved = sliders.filter(({ hidden, value }, i) => !hidden && value !== values[i]?.value);
  const now = Object.entries(figures).map(([formula, figure]) => {
    const slider = moved.find(({ name }) => namesIn(formula).includes(name));
    return [formula, !slider ? figure : formula === slider.name ? slider.value : null];
  });
  return Object.fromEntries(now);
}

function Experiment({ bench, work }: { bench: Bench; work: WorkView }) {
  useLayoutEffect(() => void bench.open(), []);
  const { session, problem } = bench;
  const { connection, room } = session;
  const { formula, things_to_try: method, table, steps } = work;
  const figures = figuresNow(work, room.settings.parameters);
  const hasTable = steps.some(({ kind }) => kind === "table" || kind === "graph");
  const trouble = problem || connection.refusal?.message;
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t("The experiment")}</h2>
        {!problem && <StatusBadge connection={connection} />}
      </div>
      {method.length > 0 && (
        <details>
          <summary>{t("Method")}</summary>
          <ol>
            {method.map((text, index) => (
              <li key={index}>
                <Filled text={text} figures={figures} />
              </li>
            ))}
          </ol>
        </details>
      )}
      {trouble && (
        <p class="notice warn row" role="alert">
          <span class="grow">{trouble}</span>
          <Button label={t("Try again")} kind="small" onClick={() => bench.open()} />
        </p>
      )}
      {room.described && (
        <Workbench session={session} seconds={work.seconds}>
          {hasTable && (
            <div class="row">
              <TakeRow session={session} />
              <span class="muted" role="status">
                {tn("{count} row", "{count} rows", table.rows.length)}
              </span>
            </div>
          )}
          {formula && (
            <p class="formula">
              <Filled text={formula} figures={figures} />
            </p>
          )}
          <div class="row">
            <Button
              label={t("Open the full lab")}
              kind="quiet small"
              onClick={() => bench.openInFull()}
            />
            <Button
              label={t("Back to my values")}
              kind="quiet small"
              onClick={() => bench.startAfresh()}
            />
          </div>
          <p class="muted">
            {t("The full lab opens in another tab. Only rows that you take here count.")}
          </p>
        </Workbench>
      )}
    </section>
  );
}
