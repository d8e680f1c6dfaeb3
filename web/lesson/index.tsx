/** The Lesson panel: the question, things to try and the formula. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Lesson } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { RichText } from "../ui/rich-text.tsx";
import { LESSON_ICONS } from "./icons.ts";
import { followLink } from "./link.ts";
import { openLessonPicker } from "./picker.tsx";
import { openReadouts } from "./readouts.tsx";
import { agesOf, TOPICS } from "./topics.ts";

const textOf = ({ question, text, things_to_try = [], formula, surprise }: Partial<Lesson>) =>
  [question, text, ...things_to_try, formula, surprise].filter(Boolean);

/** What the panel has for those who write lessons. */
export interface Authoring {
  Problems(): ComponentChildren;
  EditButton(): ComponentChildren;
}

export function mountLesson(app: App, authoring: Authoring) {
  const { room, panels } = app;
  followLink(app);
  panels.add({
    id: "lesson",
    label: t("Lesson"),
    icon: LESSON_ICONS.book,
    order: 10,
    content: () => <LessonPanel session={app} {...authoring} />,
    available: () => room.can("edit") || textOf(room.lesson).length > 0,
  });
  app.onLesson(textOf, (lesson) => {
    if (!lesson.question || app.embedded || !panels.haveRoom) return;
    // An experiment waits for its question to be read. Free play opens with nothing beside it.
    room.once("frame", () => (room.paused || lesson.graphs?.length) && panels.show("lesson"));
  });
  app.onLesson(
    ({ overlays, panels }) => [overlays, panels],
    (lesson) => app.menu.setSwitches(lesson),
  );
}

function Marks({ lesson: { topic, ages, practical } }: { lesson: Partial<Lesson> }) {
  const marks = [topic && TOPICS[topic], ages && agesOf(ages), practical && t("Practical")];
  if (!marks.some(Boolean)) return null;
  return (
    <p class="lesson-marks">
      {marks.filter(Boolean).map((mark) => (
        <span key={mark} class="chip">
          {mark}
        </span>
      ))}
    </p>
  );
}

function LessonPanel({ session, Problems, EditButton }: Authoring & { session: Session }) {
  const { room } = session;
  const { question, text, things_to_try: things = [], formula, surprise } = room.lesson;
  const panel = useRef<HTMLDivElement>(null);
  // The next lesson is read from its start.
  useLayoutEffect(() => {
    panel.current?.closest(".panel-body")?.scrollTo(0, 0);
  }, [question]);
  return (
    <div class="lesson-panel" ref={panel}>
      <Problems />
      <article class="lesson stack">
        {textOf(room.lesson).length === 0 && (
          <p>{t("This scene has no lesson. Pick a ready one, or write your own.")}</p>
        )}
        <Marks lesson={room.lesson} />
        {question && (
          <h3 class="lesson-question">
            <RichText text={room.fill(question)} />
          </h3>
        )}
        {text && (
          <p class="lesson-text">
            <RichText text={room.fill(text)} />
          </p>
        )}
        {things.length > 0 && (
          <div class="lesson-part">
            <h3 class="eyebrow">{t("Try this")}</h3>
            <ol class="lesson-steps">
              {things.map((thing, index) => (
                <li key={index}>
                  <span>
                    <RichText text={room.fill(thing)} />
                  </span>
                </li>
              ))}
            </ol>
          </div>
        )}
        {formula && (
          <div class="lesson-part">
            <h3 class="eyebrow">{t("Formula")}</h3>
            <p class="formula">
              <RichText text={room.fill(formula)} />
            </p>
          </div>
        )}
        {surprise && (
          // The next lesson's must not stand open.
          <details key={surprise} class="lesson-surprise">
            <summary>{t("The surprise")}</summary>
            <p>
              <RichText text={room.fill(surprise)} />
            </p>
          </details>
        )}
      </article>
      {room.can("edit") && (
        <div class="row lesson-actions">
          <Button
            label={t("Change lesson")}
            kind="small"
            onClick={() => openLessonPicker(session)}
          />
          <EditButton />
          {room.isTeacher && (
            <Button
              label={t("Readouts")}
              icon={LESSON_ICONS.eye}
              labelled="never"
              kind="quiet small"
              onClick={() => openReadouts(session)}
            />
          )}
        </div>
      )}
    </div>
  );
}
