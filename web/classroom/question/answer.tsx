/** A pupil's private answer, which can be changed until the reveal. */

import { useRef, useState } from "preact/hooks";
import { formatQuantity } from "../../core/numbers.ts";
import { t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { Question } from "../../generated/protocol.ts";
import { handIn } from "../../room/hand-in.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { UnitBox, useNumberEntry } from "../../ui/number-field.tsx";
import { Problem } from "../../ui/parts.tsx";
import { openQuestion } from "./current.ts";
import { ChoiceLabel } from "./results.tsx";
import { WordsAnswer } from "./words.tsx";

const ANSWER_DIGITS = 8;

export function AnswerForm({ session, question }: { session: Session; question: Question }) {
  const { id, choices, unit, in_words } = question;
  const answer = session.room.me?.answer ?? null;
  const [problem, setProblem] = useState("");
  const sendings = useRef(0);

  /** A number's refusal shows at its field. */
  function send(given: { value: number } | { text: string }) {
    const sending = ++sendings.current;
    const isWanted = () => sending === sendings.current && openQuestion(session)?.id === id;
    const sent = handIn(session, { type: "answer", question: id, ...given }, isWanted, setProblem);
    if (!choices && !in_words) return sent;
    return sent.catch(({ message }) => setProblem(t("Not sent. {reason}", { reason: message })));
  }

  function note() {
    if (answer === null) return t("Answers go on the big screen without names.");
    if (choices || typeof answer === "string") return t("Sent. You can still change it.");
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
              onClick={() => send({ value: index })}
            >
              <ChoiceLabel choice={choice} index={index} />
            </button>
          ))}
        </div>
      ) : in_words || typeof answer === "string" ? (
        <WordsAnswer
          session={session}
          sent={String(answer ?? "")}
          send={(text) => send({ text })}
        />
      ) : (
        <NumberAnswer unit={unit} answer={answer} send={(value) => send({ value })} />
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
