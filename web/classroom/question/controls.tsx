/** The host's side of a question. It is on the projector, so before the reveal it only counts. */

import { useSignal } from "@preact/signals";
import { t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { Question } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField } from "../../ui/choices.tsx";
import { useFocusHeir } from "../../ui/hooks.ts";
import { NumberField } from "../../ui/number-field.tsx";
import { ChoiceLabel, letterOf } from "./results.tsx";

export function HostControls({ session, question }: { session: Session; question: Question }) {
  const { room } = session;
  const { text, choices, unit, revealed, answered } = question;
  /** What the host gave as the truth. */
  const measured = useSignal<number | null>(null);
  const ref = useFocusHeir<HTMLDivElement>((all) => all?.querySelector(".row > :last-child"));
  const fromLesson = room.lesson.class_questions?.find((other) => other.text === text);
  const knowsItsAnswer = Boolean(fromLesson?.measure) || Number.isInteger(fromLesson?.correct);
  const canMeasure = revealed && Boolean(fromLesson?.measure);
  // Someone who answered may have left since.
  const asked = Math.max(room.state.pupils, answered);

  const reveal = () => command(session, { type: "reveal", measured: measured.value });

  function setMeasured(value: number | null) {
    measured.value = value;
    if (revealed) reveal();
  }

  return (
    <div class="stack" ref={ref}>
      {!revealed && choices && (
        <ul class="choices">
          {choices.map((choice, index) => (
            <li key={index} class="choice">
              <ChoiceLabel choice={choice} index={index} />
            </li>
          ))}
        </ul>
      )}
      {!revealed && (
        <div class="tally">
          <strong class="number" role="status">
            {t("{answered} of {asked} answered", { answered, asked })}
          </strong>
          <progress aria-hidden="true" value={answered / (asked || 1)} />
        </div>
      )}
      {!knowsItsAnswer && !choices && (
        <NumberField
          label={t("Measured")}
          unit={plainUnit(unit)}
          value={measured.value}
          optional
          onCommit={setMeasured}
        />
      )}
      {!knowsItsAnswer && choices && revealed && (
        <SelectField
          label={t("Right answer")}
          options={[
            [null, t("Not given")],
            ...choices.map((_, index) => [index, letterOf(index)] as const),
          ]}
          value={measured.value}
          onChange={setMeasured}
        />
      )}
      {canMeasure && question.results?.note && (
        <p class="muted">
          {question.results.note === "not_yet"
            ? t("Run the experiment, then press Measure again.")
            : t("Reset, let it run untouched, then press Measure again.")}
        </p>
      )}
      <div class="row">
        {!revealed && <Button label={t("Reveal")} kind="primary" onClick={reveal} />}
        {canMeasure && <Button label={t("Measure again")} onClick={reveal} />}
        <Button label={t("Take down")} onClick={() => command(session, { type: "dismiss" })} />
      </div>
    </div>
  );
}
