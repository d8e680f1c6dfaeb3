/** The Question panel, where a question stands beside the experiment that it is about. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { watch } from "../../core/observable.ts";
import { t } from "../../core/text.ts";
import type { Session } from "../../room/session.ts";
import type { App } from "../../screen/app.ts";
import { CLASS_ICONS } from "../icons.ts";
import { ownClass } from "../pupil/class-line.ts";
import { QuestionCard } from "./card.tsx";
import { openQuestion, questionStage } from "./current.ts";

export function mountQuestionPanel(app: App) {
  watch(
    () => ownClass.value,
    (session) => session && addPanel(app, session),
  );
}

function addPanel({ panels, room }: App, session: Session) {
  function QuestionPanel() {
    const heading = useRef<HTMLHeadingElement>(null);
    useLayoutEffect(() => {
      if (session.room.isHost) heading.current?.focus();
    }, [questionStage(session)]);
    return <QuestionCard session={session} heading={heading} />;
  }

  panels.add({
    id: "question",
    label: t("Question"),
    icon: CLASS_ICONS.question,
    order: 60,
    content: QuestionPanel,
    available: () => openQuestion(session) !== null,
    keepsTyping: true,
  });
  const showIfUp = () => openQuestion(session) && panels.show("question");
  watch(() => questionStage(session), showIfUp);
  // A lesson opens its own panel at the first frame, but a question that is up comes first.
  room.once("frame", () => queueMicrotask(showIfUp));
  session.connection.on("question", ({ question }) => {
    if (!question && panels.open === "question" && session.room.isHost) panels.show("class");
  });
}
