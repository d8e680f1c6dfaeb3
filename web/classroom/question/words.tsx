/** Answers in sentences: written by a pupil, read by the host, and shown one by one. */

import { useEffect, useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { Question } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/choices.tsx";
import { submitting } from "../../ui/hooks.ts";

export function WordsAnswer(props: { session: Session; sent: string; send(text: string): void }) {
  const [draft, setDraft] = useState<string | null>(null);
  const text = draft ?? props.sent;
  return (
    <form class="stack" onSubmit={submitting(() => props.send(text))}>
      <textarea
        class="input"
        dir="auto"
        rows={4}
        aria-label={t("Your answer")}
        maxLength={props.session.connection.limits.question.answer}
        value={text}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      />
      <Button label={t("Send")} kind="primary" submits />
    </form>
  );
}

export const ShownAnswer = ({ question: { shown } }: { question: Question }) => (
  <div aria-live="polite">
    {shown && (
      <blockquote class="shown-answer" dir="auto">
        {shown}
      </blockquote>
    )}
  </div>
);

/** The host's screen may be the projector's, so they are out of sight at first. */
export function AnswerList({ session, question }: { session: Session; question: Question }) {
  const { connection } = session;
  const [isReading, setIsReading] = useState(false);
  const [texts, setTexts] = useState<string[]>([]);
  useEffect(() => {
    if (!isReading || connection.status !== "live") return;
    // A lost connection shows elsewhere, and its return reads them again.
    connection.request({ type: "read_answers" }).then(
      (reply) => setTexts(reply.texts),
      () => {},
    );
  }, [isReading, connection.status, question.changes, question.answered]);
  const show = (text: string | null) => () => command(session, { type: "show_answer", text });
  return (
    <div class="stack">
      {question.shown && <Button label={t("Stop showing it")} kind="small" onClick={show(null)} />}
      <Checkbox label={t("Read the answers here")} checked={isReading} onChange={setIsReading} />
      {isReading && (
        <div class="choices">
          {[...new Set(texts)].map((text) => (
            <button key={text} type="button" class="button choice said" onClick={show(text)}>
              <span class="grow" dir="auto">
                {text}
              </span>
              <span class="chip">{text === question.shown ? t("Showing") : t("Show")}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
