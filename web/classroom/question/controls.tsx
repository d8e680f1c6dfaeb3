/** The host's side of a question. It may be on the projector, so it gives nothing away. */

import { useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { Question } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox, SelectField } from "../../ui/choices.tsx";
import { useFocusHeir } from "../../ui/hooks.ts";
import { UnitBox, useNumberEntry } from "../../ui/number-field.tsx";
import { openQuestion } from "./current.ts";
import { ChoiceLabel, letterOf } from "./results.tsx";

type Props = { session: Session; question: Question };

/** The card's own question is translated, so it is found by the server's. */
function inLesson(session: Session) {
  const asked = openQuestion(session);
  const english = (asked?.wording ?? asked)?.text;
  return session.room.lesson.class_questions?.find(({ text }) => text === english);
}

/** Above all that can grow, and each in a place of its own: a second tap meets no other button. */
export function HostButtons({ session, question }: Props) {
  const ref = useFocusHeir<HTMLDivElement>((row) => row?.querySelector(":scope > :last-child"));
  const reveal = (again: boolean) => () => command(session, { type: "reveal", again });
  return (
    <div class="question-buttons" ref={ref}>
      {!question.revealed && (
        <Button
          label={question.in_words ? t("End the answering") : t("Reveal")}
          kind="primary"
          onClick={reveal(false)}
        />
      )}
      {question.revealed && inLesson(session)?.measure && (
        <Button label={t("Measure again")} onClick={reveal(true)} />
      )}
      <Button label={t("Take down")} onClick={() => command(session, { type: "dismiss" })} />
    </div>
  );
}

/** What a host and a display show before the reveal. */
export function Tally({ session, question: { choices, answered } }: Props) {
  // Someone who answered may have left since.
  const asked = Math.max(session.room.state.pupils, answered);
  return (
    <>
      <div class="tally">
        <strong class="number" role="status">
          {t("{answered} of {asked} answered", { answered, asked })}
        </strong>
        <progress aria-hidden="true" value={answered / (asked || 1)} />
      </div>
      {choices && (
        <ul class="choices">
          {choices.map((choice, index) => (
            <li key={index} class="choice">
              <ChoiceLabel choice={choice} index={index} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function RightAnswer({ session, question }: Props) {
  const { id, choices, unit, revealed, results } = question;
  const [peeking, setPeeking] = useState(false);
  const fromLesson = inLesson(session);
  const value = session.room.me?.right_answer ?? null;
  const shown = revealed || peeking;
  const set = (typed: number | null) =>
    session.connection.request({ type: "set_right_answer", question: id, value: typed });

  if (fromLesson?.measure || fromLesson?.expected || Number.isInteger(fromLesson?.correct)) {
    if (!results?.note) return null;
    return (
      <p class="muted">
        {results.note === "not_yet"
          ? t("Run the experiment, then press Measure again.")
          : t("Reset, let it run untouched, then press Measure again.")}
      </p>
    );
  }
  return (
    <div class="stack">
      {!choices && <Measured unit={unit} value={value} shown={shown} set={set} />}
      {!revealed && (
        <Checkbox
          label={choices ? t("Show the right answer here") : t("Show the value here")}
          checked={peeking}
          onChange={setPeeking}
        />
      )}
      {choices && shown && (
        <SelectField
          label={t("Right answer")}
          options={[
            [null, t("Not given")],
            ...choices.map((_, index) => [index, letterOf(index)] as const),
          ]}
          value={value}
          onChange={set}
        />
      )}
    </div>
  );
}

interface MeasuredProps {
  unit: string;
  value: number | null;
  shown: boolean;
  set: (value: number | null) => unknown;
}

/** While it is not shown, it is typed as dots, and then leaves the field. */
function Measured({ unit, value, shown, set }: MeasuredProps) {
  const { input, problem } = useNumberEntry({
    label: t("Measured"),
    unit: plainUnit(unit),
    value,
    optional: true,
    placeholder: value === null ? undefined : t("Set, hidden"),
    onCommit: set,
  });
  const text = shown || !input["data-settled"] ? input.value : "";
  return (
    <div class="field-row">
      <label for={input.id}>{t("Measured")}</label>
      <UnitBox symbol={unit}>
        <input {...input} value={text} class={shown ? "input" : "input masked"} />
      </UnitBox>
      {problem}
    </div>
  );
}
