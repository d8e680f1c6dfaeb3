/** The reveal: how the class answered, beside the right or measured answer. */

import { formatNumber, formatQuantity, withUnit } from "../../core/numbers.ts";
import { t, tn } from "../../core/text.ts";
import type { Question } from "../../generated/protocol.ts";
import { Icon } from "../../ui/button.tsx";
import { ICONS } from "../../ui/icons.ts";
import { RichText } from "../../ui/rich-text.tsx";
import { type Spread, spreadOf } from "./spread.ts";

interface ResultsProps {
  question: Question;
  mine: number | null;
}

const NOTES = {
  not_yet: t("There is no measured value yet: the run has not shown it."),
  past_missing: t("There is no measured value: part of the run is not on record."),
  disturbed: t("The run was disturbed by wind, a hand or an edit, so this may not be the answer."),
};

export const letterOf = (index: number) => String.fromCharCode("A".charCodeAt(0) + index);

export const ChoiceLabel = ({ choice, index }: { choice: string; index: number }) => (
  <>
    <span class="letter">{letterOf(index)}</span>
    <span class="grow">
      <RichText text={choice} />
    </span>
  </>
);

export function ChoiceResults({ question: { choices, results }, mine }: ResultsProps) {
  const counts = results?.counts ?? [];
  const most = Math.max(1, ...counts);
  return (
    <ul class="choices">
      {choices?.map((choice, index) => (
        <li
          key={index}
          class={index === results?.measured ? "choice-result right" : "choice-result"}
        >
          <div class="choice">
            <ChoiceLabel choice={choice} index={index} />
            {index === mine && <span class="chip">{t("You")}</span>}
            {index === results?.measured && (
              <span class="verdict">
                <Icon path={ICONS.check} />
                {t("Right")}
              </span>
            )}
          </div>
          <div class="votes" style={{ "--share": counts[index] / most }}>
            <strong class="number">{counts[index]}</strong>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function NumberResults({ question: { unit, results }, mine }: ResultsProps) {
  const values = results?.values ?? [];
  const measured = results?.measured ?? null;
  const expected = results?.expected ?? null;
  const right = measured ?? expected;
  const spread = values.length > 0 ? spreadOf(values, right) : null;
  const answers = tn("{count} answer", "{count} answers", values.length);
  const figure = (label: string, value: number | null, kind?: string) =>
    value !== null && (
      <div class={kind}>
        <dt>{label}</dt>
        <dd>{formatQuantity(value, unit)}</dd>
      </div>
    );
  return (
    <div class="number-results">
      <dl class="figures">
        {figure(t("Measured"), measured, "measured")}
        {measured === null
          ? figure(t("Right answer"), expected, "measured")
          : figure(t("By the formula"), expected)}
        {figure(t("Class median"), spread?.median ?? null)}
        {figure(t("You"), mine)}
      </dl>
      {results?.note && <p class="notice warn">{NOTES[results.note]}</p>}
      {spread && <AnswerTable spread={spread} unit={unit} />}
      {spread && <AnswerChart spread={spread} measured={right} unit={unit} />}
      <p class="muted">
        {spread?.outliers
          ? t("{answers}, {outliers} off the chart", { answers, outliers: spread.outliers })
          : answers}
      </p>
    </div>
  );
}

/** For a screen reader. */
function AnswerTable({ spread: { start, step, counts }, unit }: { spread: Spread; unit: string }) {
  return (
    <div class="visually-hidden">
      <table aria-label={t("Answers")}>
        <tr>
          <th scope="col">{t("Near")}</th>
          <th scope="col">{t("Answers")}</th>
        </tr>
        {counts.map(
          (count, index) =>
            count > 0 && (
              <tr key={index}>
                <th scope="row">{formatQuantity((start + index) * step, unit, 4)}</th>
                <td>{count}</td>
              </tr>
            ),
        )}
      </table>
    </div>
  );
}

function AnswerChart({
  spread: { start, step, counts },
  measured,
  unit,
}: {
  spread: Spread;
  measured: number | null;
  unit: string;
}) {
  const most = Math.max(...counts);
  const middles = counts.map((_, index) => (start + index) * step);
  const marks = middles.map((middle) => formatNumber(middle, 4));
  // Powers of ten take more room.
  const labelEvery = Math.ceil(counts.length / (marks.some((mark) => mark.includes("×")) ? 3 : 5));
  const inWords = counts.flatMap((count, index) =>
    count > 0 ? t("{count} near {value}", { count, value: withUnit(marks[index], unit) }) : [],
  );
  return (
    <div
      class="answer-chart"
      role="img"
      aria-label={t("Answers: {list}", { list: inWords.join(", ") })}
    >
      {counts.map((count, index) => (
        <div key={index} class="bin" style={{ "--share": count / most }}>
          {count > 0 && (
            <span class="bin-bar">
              <span>{count}</span>
            </span>
          )}
          {index % labelEvery === 0 && <span class="bin-tick">{marks[index]}</span>}
        </div>
      ))}
      {measured !== null && (
        <span
          class="measured-mark"
          style={{ "--share": (measured / step - start + 0.5) / counts.length }}
        />
      )}
    </div>
  );
}
