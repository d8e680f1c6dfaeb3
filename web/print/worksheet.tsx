/** A lesson on paper, with room for answers and none of the right ones. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { withFigures } from "../core/figures.ts";
import { formatQuantity } from "../core/numbers.ts";
import { ofLesson, t } from "../core/text.ts";
import type { ClassQuestion, Step, TableSpec } from "../generated/protocol.ts";
import { drawInstrumentsIn } from "../instruments/rack.tsx";
import { headingOf } from "../results/words.ts";
import type { Room } from "../room/room.ts";
import { UNTITLED } from "../room/saving.ts";
import type { Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { RichText } from "../ui/rich-text.tsx";
import { View } from "../view/view.ts";
import { PRINT_ICON, printAs, SHARPNESS } from "./paper.tsx";

type Task = Pick<Step, "kind" | "text"> & Partial<Pick<Step, "choices" | "unit" | "rows">>;

const LEAST_ROWS = 6;
const VALUE_DIGITS = 6;
const LINES = { prediction: 2, number: 2, conclusion: 5, table: 0, graph: 0 };
/** Centimetres. They fit on A4 and on Letter, with the axes' names. */
const [ACROSS, UP] = [16, 11];
/** Lines to the centimetre. */
const FINE = 5;

export function mountPrinting(app: App) {
  printAs(() => <Worksheet session={app} />);
  app.menu.add({ label: t("Print a worksheet"), icon: PRINT_ICON, run: () => print() });
}

/** The assignment's steps, or else the class questions round the table. A pupil is sent neither. */
function tasksOf({ lesson }: Room): Task[] {
  if (lesson.assignment) return lesson.assignment.steps;
  const asked = lesson.class_questions ?? [];
  const kindOf = ({ choices, in_words }: ClassQuestion): Task["kind"] =>
    choices.length > 0 ? "prediction" : in_words ? "conclusion" : "number";
  const ofKind = (kind: Task["kind"]) =>
    asked.filter((one) => kindOf(one) === kind).map((one) => ({ ...one, kind }));
  const table: Task[] = [
    {
      kind: "table",
      text: t("Run the experiment with different settings, and take a row for each."),
    },
    { kind: "graph", text: t("Plot your readings, and fit a curve that suits them.") },
  ];
  const last = t("Write your conclusion. What did you find, and how sure can you be of it?");
  return [
    ...ofKind("prediction"),
    ...(lesson.table ? table : []),
    ...ofKind("number"),
    ...ofKind("conclusion"),
    { kind: "conclusion", text: last },
  ];
}

/** Without what the formula works out, or any other number that is a question's answer. */
function untoldFigures({ lesson, settings: { figures, parameters, expected } }: Room) {
  const asked = [...(lesson.class_questions ?? []), ...(lesson.assignment?.steps ?? [])];
  const questions = JSON.stringify(asked.map(({ text, choices }) => [text, choices]));
  const others = JSON.stringify([lesson.question, lesson.text, lesson.things_to_try]);
  const isAnswer = (value: number) =>
    asked.some(({ expected: formula, tolerance }) => {
      const answer = expected[formula ?? ""] ?? NaN;
      return Math.abs(value - answer) <= tolerance * Math.abs(answer);
    });
  const untold = Object.entries(figures).filter(([formula, value]) => {
    const written = `{${formula}:`;
    if (parameters.some(({ name }) => name === formula) || questions.includes(written))
      return false;
    return !others.includes(written) || isAnswer(Number(value));
  });
  return { ...figures, ...Object.fromEntries(untold.map(([formula]) => [formula, null])) };
}

function Worksheet({ session }: { session: Session }) {
  const { room } = session;
  const { question, text, things_to_try: method = [], formula, table } = room.lesson;
  const figures = untoldFigures(room);
  const filled = (words: string) => <RichText text={withFigures(ofLesson(words), figures)} />;
  const values = room.settings.parameters
    .filter(({ hidden }) => !hidden)
    .map(
      ({ name, label, value, unit }) =>
        `${ofLesson(label || name)} = ${formatQuantity(value, unit, VALUE_DIGITS)}`,
    );
  return (
    <article class="worksheet">
      <header>
        <h1>{filled(room.settings.title || UNTITLED)}</h1>
        <p class="blanks">
          <span>{t("Name")}</span>
          <span>{t("Date")}</span>
        </p>
      </header>
      {question && <h2>{filled(question)}</h2>}
      <Picture session={session} />
      {text && <p class="as-typed">{filled(text)}</p>}
      {values.length > 0 && <p class="muted">{values.join(" · ")}</p>}
      {formula && <p class="formula">{filled(formula)}</p>}
      {method.length > 0 && (
        <section>
          <h3 class="eyebrow">{t("Method")}</h3>
          <ul>
            {method.map((thing, index) => (
              <li key={index}>{filled(thing)}</li>
            ))}
          </ul>
        </section>
      )}
      {tasksOf(room).map(({ kind, text, choices = [], unit, rows = 0 }, index) => (
        <section key={index} class="task">
          <h3>
            <span class="step-number">{index + 1}</span>
            <span>{filled(text)}</span>
          </h3>
          {choices.map((choice, place) => (
            <p key={place} class="tick-box">
              {filled(choice)}
            </p>
          ))}
          {Array.from({ length: choices.length > 0 ? 0 : LINES[kind] }, (_, line) => (
            <div key={line} class="writing-line" />
          ))}
          {kind === "number" && choices.length === 0 && (
            <p class="number-blank">
              <span />
              {unit}
            </p>
          )}
          {kind === "table" && <EmptyTable spec={table} rows={Math.max(rows, LEAST_ROWS)} />}
          {kind === "graph" && <Axes spec={table} />}
        </section>
      ))}
    </article>
  );
}

function Picture({ session }: { session: Session }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = session.room.settings.size;
  useLayoutEffect(() => {
    const view = new View(session.room, { ratio: SHARPNESS });
    drawInstrumentsIn(view, session);
    const stop = view.attach(canvas.current as HTMLCanvasElement);
    view.draw(performance.now());
    stop();
  }, []);
  return <canvas ref={canvas} class="apparatus-picture" style={{ "--shape": height / width }} />;
}

function EmptyTable({ spec, rows }: { spec?: TableSpec | null; rows: number }) {
  const headings = spec?.columns.length ? spec.columns.map(headingOf) : ["", "", ""];
  return (
    <table class="ruled">
      <thead>
        <tr>
          {headings.map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Array.from({ length: rows }, (_, row) => (
          <tr key={row}>
            {headings.map((_, index) => (
              <td key={index} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Axes({ spec }: { spec?: TableSpec | null }) {
  const nameOf = (axis: "x" | "y") => {
    const column = spec?.columns.find(({ name }) => name === spec.plot?.[axis]);
    return column && headingOf(column);
  };
  const grid = (per: number) =>
    [
      ...Array.from({ length: ACROSS * per + 1 }, (_, n) => `M${n / per} 0v${UP}`),
      ...Array.from({ length: UP * per + 1 }, (_, n) => `M0 ${n / per}h${ACROSS}`),
    ].join("");
  return (
    <div class="graph-paper">
      <p>{nameOf("y")}</p>
      <svg
        viewBox={`0 0 ${ACROSS} ${UP}`}
        width={`${ACROSS}cm`}
        height={`${UP}cm`}
        aria-hidden="true"
      >
        <path class="fine" d={grid(FINE)} />
        <path class="coarse" d={grid(1)} />
        <path class="axes" d={`M0 0v${UP}h${ACROSS}`} />
      </svg>
      <p>{nameOf("x")}</p>
    </div>
  );
}
