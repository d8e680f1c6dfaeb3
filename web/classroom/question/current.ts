/** Which question is up. */

import type { Session } from "../../room/session.ts";

export const openQuestion = ({ connection }: Session) =>
  connection.last("question")?.question ?? null;

/** Changes when a question is posed, revealed or taken down, but not with each answer. */
export function questionStage(session: Session) {
  const question = openQuestion(session);
  return question ? `${question.id} ${question.revealed}` : "";
}
