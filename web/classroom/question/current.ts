/** Which question is up. */

import { withFigures } from "../../core/figures.ts";
import { ofLesson } from "../../core/text.ts";
import type { Question } from "../../generated/protocol.ts";
import type { Session } from "../../room/session.ts";

export const openQuestion = ({ connection }: Session) =>
  connection.last("question")?.question ?? null;

/** In this page's language, with the numbers that it was asked with. */
export function textsOf({
  text,
  choices,
  wording,
}: Pick<Question, "text" | "choices" | "wording">) {
  const worded = (english: string) => withFigures(ofLesson(english), wording?.figures ?? {});
  return {
    text: worded(wording?.text ?? text),
    choices: choices && (wording?.choices ?? choices).map(worded),
  };
}

/** Changes when a question is posed, revealed or taken down, but not with each answer. */
export function questionStage(session: Session) {
  const question = openQuestion(session);
  return question ? `${question.id} ${question.revealed}` : "";
}
