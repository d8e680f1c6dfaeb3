/** The question that is up: answered by a pupil, run by the host, and revealed to all. */

import type { ComponentChildren, Ref } from "preact";
import { ofLesson, t } from "../../core/text.ts";
import type { Session } from "../../room/session.ts";
import { RichText } from "../../ui/rich-text.tsx";
import { AnswerForm } from "./answer.tsx";
import { HostButtons, RightAnswer, Tally } from "./controls.tsx";
import { openQuestion } from "./current.ts";
import { ChoiceResults, NumberResults } from "./results.tsx";

interface CardProps {
  session: Session;
  heading: Ref<HTMLHeadingElement>;
  kind?: string;
  children?: ComponentChildren;
}

export function QuestionCard({ session, heading, kind = "", children }: CardProps) {
  const { room } = session;
  const question = openQuestion(session);
  if (!question) return null;
  const Results = question.choices ? ChoiceResults : NumberResults;
  return (
    <section class={`question ${kind}`} aria-label={t("Question for the class")}>
      {room.isHost && <HostButtons session={session} question={question} />}
      <h2 ref={heading} tabIndex={-1} aria-live="polite">
        <RichText text={ofLesson(question.text)} />
      </h2>
      {question.results && <Results question={question} mine={room.me?.answer ?? null} />}
      {!room.isPupil && !question.revealed && <Tally session={session} question={question} />}
      {room.isHost && <RightAnswer key={question.id} session={session} question={question} />}
      {room.isPupil && !question.revealed && (
        <AnswerForm key={question.id} session={session} question={question} />
      )}
      {children}
    </section>
  );
}
