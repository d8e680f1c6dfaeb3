/** The questions for the class, and the steps of the lesson as homework. */

import type { Path } from "../core/nested.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Assignment, ClassQuestion, Parameter, Step } from "../generated/protocol.ts";
import { SelectField } from "../ui/choices.tsx";
import { RichText } from "../ui/rich-text.tsx";
import type { Draft } from "./draft.ts";
import { Amount, Ticks, useField } from "./fields.tsx";
import { List } from "./list.tsx";
import { ITEMS } from "./places.ts";
import { type Answer, answeredBy, answerOf, QuestionFields } from "./question.tsx";

const KINDS: Record<Step["kind"], { name: string; answers: Answer[] }> = {
  prediction: { name: t("A prediction"), answers: ["words", "choice"] },
  table: { name: t("A table to fill"), answers: [] },
  graph: { name: t("A graph"), answers: [] },
  number: { name: t("A number"), answers: ["number"] },
  conclusion: { name: t("A conclusion"), answers: ["words"] },
};
const PERCENT = { symbol: "%", size: 0.01 };

const gistOf =
  ({ session }: Draft) =>
  ({ text }: ClassQuestion) => <RichText text={session.room.fill(text)} />;

export function QuestionsPage() {
  const path = ["lesson", "class_questions"];
  const { draft } = useField(path);
  const make = () => draft.blank<ClassQuestion>([...path, 0], { text: "" });
  return (
    <>
      <p class="muted">
        {t("You put these to the class under Class, Ask. Only you can see them.")}
      </p>
      <List
        path={path}
        name={ITEMS.class_questions}
        gist={gistOf(draft)}
        add={{ label: t("Add a question"), make }}
      >
        {(own) => <QuestionFields path={own} answers={["number", "choice", "words"]} />}
      </List>
    </>
  );
}

function ofKind(step: Step, kind: Step["kind"]) {
  const { answers } = KINDS[kind];
  const answer = answers.includes(answerOf(step)) ? answerOf(step) : (answers[0] ?? "number");
  return { ...answeredBy(step, answer), kind };
}

export function HomeworkPage() {
  const path = ["lesson", "assignment"];
  const { draft, value: assignment, set } = useField<Assignment | null>(path);
  const sliders: Parameter[] = Object.values(draft.doc.parameters);
  // In the order of a write-up.
  const kinds = Object.keys(KINDS) as Step["kind"][];
  const last = assignment?.steps[assignment.steps.length - 1];
  const next = last ? (kinds[kinds.indexOf(last.kind) + 1] ?? last.kind) : kinds[0];
  const make = () => ofKind(draft.blank<Step>([...path, "steps", 0], { text: "" }), next);
  return (
    <>
      <p class="muted">{t("Pupils work through these steps in order, each on their own.")}</p>
      <List
        path={[...path, "steps"]}
        name={ITEMS.steps}
        gist={gistOf(draft)}
        add={{ label: t("Add a step"), make }}
        onChange={(steps) =>
          set(steps.length > 0 ? { ...(assignment ?? draft.blank<Assignment>(path)), steps } : null)
        }
      >
        {(own) => <StepFields path={own} />}
      </List>
      {assignment && sliders.length + assignment.vary.length > 0 && (
        <Ticks
          path={[...path, "vary"]}
          label={t("Each pupil can get their own value of")}
          options={sliders.map(({ name, label }) => [name, ofLesson(label || name)])}
        />
      )}
    </>
  );
}

function StepFields({ path }: { path: Path }) {
  const { draft, value: step, set } = useField<Step>(path);
  const needsTable = step.kind === "table" || step.kind === "graph";
  return (
    <>
      <SelectField
        label={t("Kind of step")}
        options={Object.entries(KINDS).map(([kind, { name }]) => [kind as Step["kind"], name])}
        value={step.kind}
        onChange={(kind) => set(ofKind(step, kind))}
      />
      <QuestionFields key={step.kind} path={path} answers={KINDS[step.kind].answers} />
      {step.kind === "table" && <Amount path={[...path, "rows"]} label={t("Rows needed")} />}
      {step.kind === "number" && (
        <Amount path={[...path, "tolerance"]} label={t("Right within")} unit={PERCENT} />
      )}
      {needsTable && !draft.doc.lesson.table && (
        <p class="notice warn">{t("Give the lesson a table under Experiment.")}</p>
      )}
    </>
  );
}
