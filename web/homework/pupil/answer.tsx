/** Answering one step. Each key that is pressed is kept, also of a number that makes no sense yet. */

import { useState } from "preact/hooks";
import { formatQuantity } from "../../core/numbers.ts";
import { explain } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { StepWork, WorkView } from "../../generated/protocol.ts";
import { Button } from "../../ui/button.tsx";
import { readQuantity } from "../../ui/number-field.tsx";
import { toastError } from "../../ui/toast.tsx";
import { Displaced, headingId } from "../parts.tsx";
import { Filled, LONGEST_ANSWER } from "../words.tsx";
import type { Entered, OwnWork } from "./own-work.ts";

/** As the server has it for a table's cell. */
const LARGEST = 1e150;

interface FieldProps {
  step: StepWork;
  index: number;
  write: (entered: Entered) => void;
}

export function AnswerField({ own, work, index }: { own: OwnWork; work: WorkView; index: number }) {
  const step = work.steps[index];
  const { answer, choices, kind } = step;
  const field = { step, index, write: (entered: Entered) => own.write(index, entered) };
  const dismiss = (text: string) =>
    own.change({ type: "dismiss", step: index, text }).catch(toastError);
  return (
    <>
      {choices.length > 0 && <Choice {...field} figures={work.figures} />}
      {choices.length === 0 && (kind === "number" ? <Quantity {...field} /> : <Words {...field} />)}
      {kind === "prediction" && (
        <div class="row">
          {!answer.fixed && (
            <Button
              label={t("That is my prediction")}
              kind="primary"
              disabled={!answer.text.trim()}
              onClick={() => field.write({ text: answer.text, value: answer.value, fixed: true })}
            />
          )}
          <span class="muted" role="status">
            {answer.fixed
              ? t("Your prediction stands. A wrong one costs no marks.")
              : t("It then stands, and the next step opens.")}
          </span>
        </div>
      )}
      {answer.displaced.map((text) => (
        <Displaced key={text} text={text}>
          <div class="row">
            <Button label={t("Delete it")} kind="small" onClick={() => dismiss(text)} />
          </div>
        </Displaced>
      ))}
    </>
  );
}

function Choice({ step, index, write, figures }: FieldProps & Pick<WorkView, "figures">) {
  return (
    <div class="stack step-choices" role="radiogroup" aria-labelledby={headingId(index)}>
      {step.choices.map((text, value) => (
        <label key={value} class="check">
          <input
            type="radio"
            name={headingId(index)}
            checked={step.answer.value === value}
            disabled={step.answer.fixed}
            onChange={() => write({ text, value })}
          />
          <span>
            <Filled text={text} figures={figures} />
          </span>
        </label>
      ))}
    </div>
  );
}

function Words({ step: { answer, kind }, index, write }: FieldProps) {
  return (
    <>
      <textarea
        class="input"
        aria-labelledby={headingId(index)}
        rows={kind === "prediction" ? 3 : 6}
        maxLength={LONGEST_ANSWER}
        readOnly={answer.fixed}
        value={answer.text}
        onInput={({ currentTarget }) => write({ text: currentTarget.value, value: null })}
      />
      {answer.text.length >= LONGEST_ANSWER && (
        <p class="field-error" role="alert">
          {t("An answer can have at most {most} characters.", { most: LONGEST_ANSWER })}
        </p>
      )}
    </>
  );
}

/** What a text may mean, in the step's unit, or else why it means nothing. */
function meanings(text: string, unit: string): number[] | string {
  try {
    const range: [number, number] = [-LARGEST, LARGEST];
    const read = readQuantity(text, { label: t("Your answer"), unit: plainUnit(unit), range });
    return read as number[];
  } catch (error) {
    return explain(error, { label: t("Your answer") });
  }
}

function Quantity({ step: { answer, unit }, index, write }: FieldProps) {
  const [isTyping, setTyping] = useState(false);
  const doubt = answer.text.trim() && answer.value === null ? meanings(answer.text, unit) : null;

  function type(text: string) {
    const read = meanings(text, unit);
    setTyping(true);
    write({ text, value: Array.isArray(read) && read.length === 1 ? read[0] : null });
  }

  return (
    <>
      <div class="row step-quantity">
        <input
          class="input"
          aria-labelledby={headingId(index)}
          aria-invalid={Boolean(doubt) && !isTyping}
          autocomplete="off"
          maxLength={LONGEST_ANSWER}
          value={answer.text}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onChange={() => setTyping(false)}
        />
        <span>{unit}</span>
      </div>
      {doubt && !isTyping && (
        <div class="field-error row" role="alert">
          {Array.isArray(doubt) ? t("That can be read in two ways. Which do you mean?") : doubt}
          {Array.isArray(doubt) &&
            doubt.map((value) => (
              <Button
                key={value}
                label={formatQuantity(value, unit, 9)}
                kind="small"
                onClick={() => write({ text: formatQuantity(value, "", 9), value })}
              />
            ))}
        </div>
      )}
    </>
  );
}
