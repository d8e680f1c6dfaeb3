/** One question with its answer, for the class or as a step of homework. */

import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Path } from "../core/nested.ts";
import { formatQuantity } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import { conversion } from "../core/units.ts";
import type { ClassQuestion, Measurement } from "../generated/protocol.ts";
import { MeasureFields, useMeasures } from "../results/measure-fields.tsx";
import type { Session } from "../room/session.ts";
import { Checkbox, Segmented } from "../ui/choices.tsx";
import { TextField } from "../ui/entry.tsx";
import { Formula, Text, useField } from "./fields.tsx";
import { List } from "./list.tsx";

export type Answer = "number" | "choice" | "words";

const ANSWERS = { number: t("A number"), choice: t("A choice"), words: t("In words") };
const NO_ANSWER = {
  choices: [],
  correct: null,
  unit: "",
  measure: null,
  expected: null,
  in_words: false,
};

export const answerOf = ({ choices, in_words }: ClassQuestion): Answer =>
  choices.length > 0 ? "choice" : in_words ? "words" : "number";

/** The question with another kind of answer, which is still empty. */
export function answeredBy<Asked extends ClassQuestion>(question: Asked, answer: Answer): Asked {
  const own = { number: {}, choice: { choices: ["", ""] }, words: { in_words: true } };
  return answerOf(question) === answer ? question : { ...question, ...NO_ANSWER, ...own[answer] };
}

/** @param answers the kinds that it may have */
export function QuestionFields({ path, answers }: { path: Path; answers: Answer[] }) {
  const { value: question, set } = useField<ClassQuestion>(path);
  const answer = answers.includes(answerOf(question)) ? answerOf(question) : answers[0];
  /** A look at another kind of answer must not cost what was typed for this one. */
  const { current: earlier } = useRef<Partial<Record<Answer, ClassQuestion>>>({});
  function choose(next: Answer) {
    earlier[answer] = question;
    const old = earlier[next] ?? answeredBy(question, next);
    const kept = Object.keys(NO_ANSWER).map((name) => [name, old[name as keyof typeof NO_ANSWER]]);
    set({ ...question, ...Object.fromEntries(kept) });
  }
  return (
    <>
      <Text path={[...path, "text"]} label={t("What pupils are asked")} rows={2} />
      {answers.length > 1 && (
        <Segmented
          label={t("Kind of answer")}
          options={answers.map((one) => [one, ANSWERS[one]])}
          value={answer}
          onChange={choose}
        />
      )}
      {answer === "choice" && <Choices path={path} />}
      {answer === "number" && <RightNumber path={path} />}
    </>
  );
}

function Choices({ path }: { path: Path }) {
  const { value: question, set } = useField<ClassQuestion>(path);
  const group = useId();
  const name = (number: number) => t("Choice {number}", { number });
  const radio = (correct: number | null, label?: string) => (
    <input
      type="radio"
      name={group}
      aria-label={label}
      title={label}
      checked={question.correct === correct}
      onChange={() => set({ ...question, correct })}
    />
  );
  return (
    <>
      <List<string>
        path={[...path, "choices"]}
        name={name}
        add={{ label: t("Add a choice"), make: () => "" }}
        onChange={(choices, order) => {
          const correct = order.indexOf(question.correct ?? NaN);
          set({ ...question, choices, correct: correct < 0 ? null : correct });
        }}
      >
        {(own, _, index) => (
          <>
            {radio(index, t("Choice {number} is right", { number: index + 1 }))}
            <Text path={own} label={name(index + 1)} bare />
          </>
        )}
      </List>
      <label class="check">
        {radio(null)}
        <span>{t("No choice is marked as right")}</span>
      </label>
    </>
  );
}

function RightNumber({ path }: { path: Path }) {
  const { draft, value: question, set } = useField<ClassQuestion>(path);
  const { session, doc } = draft;
  const { first, describe } = useMeasures(session);
  const { measure, expected, unit } = question;
  const value = session.room.settings.expected[expected?.trim() ?? ""];

  /** A measure is in SI, and its factor brings it to the question's unit. */
  function take(next: Measurement | null) {
    if (!next || (measure && describe(measure).si === describe(next).si)) {
      return set({ ...question, measure: next });
    }
    const { symbol, size } = session.room.scale.gauge(describe(next).si);
    set({ ...question, measure: { ...next, factor: 1 / size }, unit: symbol });
  }
  function convert(own: Measurement, typed: string) {
    // Any other unit may be right for a measure that is multiplied by something.
    const by = (unit && conversion(unit, typed)) || 1;
    const scaled = { ...own, factor: own.factor * by, offset: own.offset * by };
    set({ ...question, measure: scaled, unit: typed });
  }

  return (
    <>
      <Checkbox
        label={t("Measure the answer in the run")}
        checked={measure !== null}
        onChange={(on) => take(on ? first : null)}
      />
      {measure ? (
        <>
          <MeasureFields session={session} measure={measure} onChange={take} />
          <TextField label={t("Unit")} value={unit} onCommit={(text) => convert(measure, text)} />
          <Measured session={session} measure={measure} unit={unit} />
        </>
      ) : (
        <Text path={[...path, "unit"]} label={t("Unit")} isCode />
      )}
      <Formula
        path={[...path, "expected"]}
        label={t("The right answer, as a number or a formula")}
        names={[...new Set([...Object.keys(doc.parameters), "g"])]}
      />
      {typeof value === "number" && (
        <p class="muted">
          {t("With the sliders as they stand, that is {value}.", {
            value: formatQuantity(value, unit, 4),
          })}
        </p>
      )}
    </>
  );
}

function Measured(props: { session: Session; measure: Measurement; unit: string }) {
  const { session, measure, unit } = props;
  const [value, setValue] = useState<number | null>();
  useEffect(() => {
    setValue(undefined);
    // A faulty measure is told of when it is saved.
    session.connection.request({ type: "measure", measures: [measure] }).then(
      ({ results }) => setValue(results[0].value),
      () => {},
    );
  }, [JSON.stringify(measure)]);
  return (
    <p class="muted">
      {typeof value === "number"
        ? t("The present run gives {value}.", { value: formatQuantity(value, unit, 4) })
        : t("There is no measured value yet: the run has not shown it.")}
    </p>
  );
}
