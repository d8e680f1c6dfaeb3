/** A pupil's private answer, which can be changed until the reveal. */

import { useRef, useState } from "preact/hooks";
import { formatQuantity } from "../../core/numbers.ts";
import type { Refusal } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { Question } from "../../generated/protocol.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { UnitBox, useNumberEntry } from "../../ui/number-field.tsx";
import { Problem } from "../../ui/parts.tsx";
import { openQuestion } from "./current.ts";
import { ChoiceLabel } from "./results.tsx";

const ANSWER_DIGITS = 8;
/** Refusals that pass by themselves. */
const PASSING = ["storage", "offline", "unavailable"];
const RESEND_MS = 1000;

export function AnswerForm({ session, question }: { session: Session; question: Question }) {
  const { id, choices, unit } = question;
  const answer = session.room.me?.answer ?? null;
  const [problem, setProblem] = useState("");
  const sendings = useRef(0);

  /** Keeps trying until the answer is stored, refused for good or changed. */
  async function send(value: number) {
    const sending = ++sendings.current;
    while (sending === sendings.current && openQuestion(session)?.id === id) {
      const error = await session.connection.request({ type: "answer", question: id, value }).then(
        () => null,
        (refusal: Refusal) => refusal,
      );
      if (sending !== sendings.current) return;
      if (!error || !PASSING.includes(error.code)) {
        setProblem(error && choices ? t("Not sent. {reason}", { reason: error.message }) : "");
        if (error && !choices) throw error;
        return;
      }
      setProblem(t("Not sent yet. Keep this page open: it is trying again."));
      await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    }
  }

  function note() {
    if (answer === null) return t("Answers go on the big screen without names.");
    if (choices) return t("Sent. You can still change it.");
    return t("Sent: {answer}. You can still change it.", {
      answer: formatQuantity(answer, unit, ANSWER_DIGITS),
    });
  }

  return (
    <div class="answer">
      {choices ? (
        <div class="choices">
          {choices.map((choice, index) => (
            <button
              key={index}
              type="button"
              class="button choice"
              aria-pressed={index === answer}
              onClick={() => send(index)}
            >
              <ChoiceLabel choice={choice} index={index} />
            </button>
          ))}
        </div>
      ) : (
        <NumberAnswer unit={unit} answer={answer} send={send} />
      )}
      {problem && <Problem text={problem} />}
      <p class="muted" role="status">
        {note()}
      </p>
    </div>
  );
}

function NumberAnswer({
  unit,
  answer,
  send,
}: {
  unit: string;
  answer: number | null;
  send(value: number): unknown;
}) {
  const { input, problem, text, type, submit } = useNumberEntry({
    label: t("Your answer"),
    unit: plainUnit(unit),
    value: answer,
    placeholder: t("Answer"),
    digits: ANSWER_DIGITS,
    unsigned: true,
    onCommit: send,
  });

  /** A phone's decimal keypad has no minus. */
  function changeSign() {
    const typed = text.trim();
    type(/^[-−]/.test(typed) ? typed.slice(1) : `−${typed}`);
    input.ref.current?.focus();
  }

  return (
    <div class="number-entry">
      <Button label="±" aria-label={t("Change the sign")} onClick={changeSign} />
      <UnitBox symbol={unit}>
        {/* Only Enter and Send hand it in, and not leaving the field. */}
        <input {...input} enterKeyHint="send" onChange={undefined} />
      </UnitBox>
      <Button label={t("Send")} kind="primary" onClick={() => submit()} />
      {problem}
    </div>
  );
}
