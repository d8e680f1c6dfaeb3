/** The question that is up: answered by a pupil, run by the host, and revealed to all. */

import type { ComponentChildren, Ref } from "preact";
import { t } from "../../core/text.ts";
import type { Session } from "../../room/session.ts";
import { RichText } from "../../ui/rich-text.tsx";
import { AnswerForm } from "./answer.tsx";
import { HostButtons, RightAnswer, Tally } from "./controls.tsx";
import { openQuestion, textsOf } from "./current.ts";
import { ChoiceResults, NumberResults } from "./results.tsx";
import { AnswerList, ShownAnswer } from "./words.tsx";

interface CardProps {
  session: Session;
  heading: Ref<HTMLHeadingElement>;
  kind?: string;
  children?: ComponentChildren;
}

export function QuestionCard({ session, heading, kind = "", children }: CardProps) {
  const { room } = session;
  const asked = openQuestion(session);
  if (!asked) return null;
  const question = { ...asked, ...textsOf(asked) };
  const HostsPart = question.in_words ? AnswerList : RightAnswer;
  const mine = room.me?.answer;
  const Results = question.choices ? ChoiceResults : NumberResults;
  return (
    <section class={`question ${kind}`} aria-label={t("Question for the class")}>
      {room.isHost && <HostButtons session={session} question={question} />}
      <h2 ref={heading} tabIndex={-1} aria-live="polite">
        <RichText text={question.text} />
      </h2>
      {question.results && (
        <Results question={question} mine={typeof mine === "number" ? mine : null} />
      )}
      <ShownAnswer question={question} />
      {!room.isPupil && !question.revealed && <Tally session={session} question={question} />}
      {room.isHost && <HostsPart key={question.id} session={session} question={question} />}
      {room.isPupil && !question.revealed && (
        <AnswerForm key={question.id} session={session} question={question} />
      )}
      {room.isPupil && question.revealed && question.in_words && !question.shown && (
        <p class="muted">{t("That question is closed.")}</p>
      )}
      {children}
    </section>
  );
}
