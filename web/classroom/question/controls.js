/** The host's side of a question. It is on the projector, so before the reveal it only counts. */

import { button, h, setText } from "../../core/dom.js";
import { command } from "../../core/session.js";
import { numberField, selectField } from "../../core/widgets.js";
import { choiceLabel, letterOf } from "./results.js";

/**
 * @param {import("../../core/session.js").Session} session @param {import("./card.js").Question} question
 * @returns {import("./card.js").Part}
 */
export function hostControls(session, { text, choices, unit }) {
  const { room } = session;
  /** @type {Record<string, any>[]} */
  const lessonQuestions = room.lesson.class_questions ?? [];
  const fromLesson = lessonQuestions.find((question) => question.text === text);
  /** What the host gave as the truth. @type {number | undefined} */
  let measured;
  let revealed = false;

  const reveal = () => command(session, { type: "reveal", measured });

  /** @param {number | null} value */
  function setMeasured(value) {
    measured = value ?? undefined;
    if (revealed) reveal();
  }

  const options = (choices ?? []).map((_, index) => [String(index), letterOf(index)]);
  const rightChoice = selectField({
    label: "Right answer",
    options: [["", "Not given"], ...options],
    onChange: (value) => setMeasured(value === "" ? null : Number(value)),
  });
  const value = numberField({ label: "Measured", unit, optional: true, onCommit: setMeasured });
  const list = h(
    "ul",
    { class: "choices" },
    (choices ?? []).map((choice, index) =>
      h("li", { class: "choice" }, choiceLabel(choice, index)),
    ),
  );
  const progress = h("progress", { "aria-hidden": true });
  const tally = h("strong", { class: "number", role: "status" });
  const counter = h("div", { class: "tally" }, tally, progress);
  const revealButton = button({ label: "Reveal", kind: "primary", onClick: reveal });
  const measureAgain = button({ label: "Measure again", onClick: reveal });
  const close = button({
    label: "Take down",
    onClick: () => command(session, { type: "dismiss" }),
  });
  const truth = choices ? rightChoice.element : value.element;
  const advice = h(
    "p",
    { class: "notice" },
    "There is no measured value yet. Run the experiment, then press Measure again.",
  );
  const actions = h("div", { class: "row" }, revealButton, measureAgain, close);

  return {
    element: h("div", { class: "stack" }, list, counter, truth, advice, actions),
    show(question) {
      revealed = question.revealed;
      // Someone who answered may have left since.
      const asked = Math.max(room.state.pupils ?? 0, question.answered);
      setText(tally, `${question.answered} of ${asked} answered`);
      progress.value = question.answered / (asked || 1);
      list.hidden = revealed || !choices;
      counter.hidden = revealed;
      const knowsItsAnswer = Boolean(fromLesson?.measure) || Number.isInteger(fromLesson?.correct);
      truth.hidden = knowsItsAnswer || (choices !== null && !revealed);
      measureAgain.hidden = !revealed || !fromLesson?.measure;
      advice.hidden = measureAgain.hidden || question.results?.measured !== null;
      if (revealed && document.activeElement === revealButton) close.focus();
      revealButton.hidden = revealed;
    },
  };
}
