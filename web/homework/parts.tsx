/** The parts of a pupil's work that look the same while it is done and when it is read. */

import type { ComponentChildren } from "preact";
import { formatNumber, withUnit } from "../core/numbers.ts";
import { ofLesson, t } from "../core/text.ts";
import type { StepWork, WorkView } from "../generated/protocol.ts";
import { Filled } from "./words.tsx";

const VALUE_DIGITS = 6;

export function Introduction({ work }: { work: WorkView }) {
  const { question, text, figures, values } = work;
  return (
    <>
      {question && (
        <h2>
          <Filled text={question} figures={figures} />
        </h2>
      )}
      {text && (
        <p class="as-typed">
          <Filled text={text} figures={figures} />
        </p>
      )}
      {values.length > 0 && (
        <p class="row">
          <span class="muted">{t("The questions are about these values:")}</span>
          {values.map(({ label, unit, value }, index) => (
            <span key={index} class="chip">
              {`${ofLesson(label)} = ${withUnit(value === null ? "?" : formatNumber(value, VALUE_DIGITS), unit)}`}
            </span>
          ))}
        </p>
      )}
    </>
  );
}

interface TaskProps {
  work: WorkView;
  index: number;
  children: ComponentChildren;
}

export const headingId = (index: number) => `step-${index + 1}`;

export function Task({ work, index, children }: TaskProps) {
  const step: StepWork = work.steps[index];
  return (
    <section class={step.done ? "card stack task done" : "card stack task"}>
      <h2>
        <span class="step-number">{index + 1}</span>
        <span id={headingId(index)}>
          <Filled text={step.text} figures={work.figures} />
        </span>
        {step.done && <span class="visually-hidden">{t("Done")}</span>}
      </h2>
      {children}
    </section>
  );
}

export function Comment({ text }: { text: string }) {
  if (!text) return null;
  return (
    <div class="comment">
      <p class="eyebrow">{t("Teacher’s comment")}</p>
      <p class="as-typed">{text}</p>
    </div>
  );
}

export function Displaced({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="notice warn stack displaced">
      <p class="muted">{t("This was written on another device at the same time:")}</p>
      <p class="as-typed">{text}</p>
      {children}
    </div>
  );
}
