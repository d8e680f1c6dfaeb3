/** Writing the lesson's text, which is then saved and shared with the scene. */

import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField, linesOf } from "../ui/form.tsx";
import { updateLesson } from "./current.ts";

export function openWriter(session: Session) {
  const { lesson } = session.room;
  const fields: FormField[] = [
    { name: "question", label: t("Question"), initial: lesson.question },
    { name: "text", label: t("Introduction"), initial: lesson.text, rows: 3 },
    {
      name: "things_to_try",
      label: t("Things to try, one a line"),
      initial: lesson.things_to_try?.join("\n"),
      rows: 5,
    },
    { name: "formula", label: t("Formula"), initial: lesson.formula },
  ];
  const save = ({ question, text, things_to_try, formula }: Record<string, string>) =>
    updateLesson(session, {
      question: question.trim() || null,
      text: text.trim() || null,
      things_to_try: linesOf(things_to_try),
      formula: formula.trim() || null,
    });
  openDialog(t("Lesson text"), (close) => (
    <Form
      parts={[
        ...fields,
        <p key="hint" class="muted">
          {t("{figure} gives a slider’s value with two digits, and {maths} is typeset.", {
            figure: "{mass:2}",
            maths: "$v^2 = 2gh$",
          })}
        </p>,
      ]}
      action={t("Save")}
      kind="primary"
      onSubmit={(texts) => save(texts).then(close)}
    />
  ));
}
