/** Posing a question, and taking the answers home. */

import { useState } from "preact/hooks";
import { Refusal } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choices.tsx";
import { Form, linesOf } from "../../ui/form.tsx";
import { Section } from "../../ui/parts.tsx";
import { RichText } from "../../ui/rich-text.tsx";
import { SheetButtons } from "../../ui/sheet-buttons.tsx";
import { openPastQuestions } from "./past.tsx";

export function AskTab({ session }: { session: Session }) {
  const questions = session.room.lesson.class_questions ?? [];

  return (
    <div class="stack">
      {questions.length > 0 && (
        <Section title={t("From this lesson")}>
          <div class="choices">
            {questions.map(({ text }, index) => (
              <button
                key={index}
                type="button"
                class="button choice"
                onClick={() => command(session, { type: "ask_lesson", index })}
              >
                <span class="grow">
                  <RichText text={session.room.fill(text)} />
                </span>
                <span class="chip">{t("Ask")}</span>
              </button>
            ))}
          </div>
        </Section>
      )}
      <Section title={t("Your own")}>
        <OwnQuestion session={session} />
      </Section>
      <Section title={t("Answers")}>
        <Button label={t("Past questions")} onClick={() => openPastQuestions(session)} />
        <SheetButtons ask={(wish) => command(session, { type: "export_answers", ...wish })} />
      </Section>
    </div>
  );
}

function OwnQuestion({ session: { connection } }: { session: Session }) {
  const [kind, setKind] = useState("number");
  const isChoice = kind === "choice";

  async function ask({ text, unit, choices: lines }: Record<string, string>) {
    const choices = linesOf(lines);
    const most = connection.limits.question.choices;
    if (isChoice && (choices.length < 2 || choices.length > most)) {
      throw new Refusal(
        "invalid",
        t("Give from 2 to {most} choices, each on its own line.", { most }),
        { field: ["choices"] },
      );
    }
    await connection.request({
      type: "ask",
      text: text.trim(),
      ...(isChoice ? { choices } : kind === "words" ? { in_words: true } : { unit: unit.trim() }),
    });
  }

  return (
    <Form
      parts={[
        { name: "text", label: t("Question") },
        <Segmented
          key="kind"
          label={t("Kind of answer")}
          options={[
            ["number", t("A number")],
            ["choice", t("A choice")],
            ["words", t("In words")],
          ]}
          value={kind}
          onChange={setKind}
        />,
        {
          name: "unit",
          label: t("Unit"),
          inline: true,
          hidden: kind !== "number",
          input: { placeholder: t("such as m/s") },
        },
        { name: "choices", label: t("Choices, one a line"), rows: 3, hidden: !isChoice },
      ]}
      action={t("Ask the class")}
      onSubmit={ask}
    />
  );
}
