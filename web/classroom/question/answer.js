/** A pupil's private answer, which can be changed until the reveal. */

import { button, h, setPressed, setText } from "../../core/dom.js";
import { formatQuantity, parseNumber } from "../../core/numbers.js";
import { errorLine, NOT_A_NUMBER, withUnit } from "../../core/widgets.js";
import { choiceLabel } from "./results.js";

const ANSWER_DIGITS = 8;
/** Refusals that pass by themselves. */
const PASSING = ["storage", "offline", "unavailable"];
const RESEND_MS = 1000;

/**
 * @param {import("../../core/session.js").Session} session @param {import("./card.js").Question} question
 * @returns {import("./card.js").Part}
 */
export function answerForm({ connection, room }, { id, choices, unit }) {
  const note = h("p", { class: "muted", role: "status" });
  const problem = errorLine();

  let sendings = 0;

  /** Keeps trying until the answer is stored, refused for good or changed. @param {number} value */
  async function send(value) {
    const sending = ++sendings;
    while (sending === sendings && connection.last("question")?.question?.id === id) {
      const error = await connection.request({ type: "answer", question: id, value }).then(
        () => null,
        (refusal) => refusal,
      );
      if (sending !== sendings) return;
      if (!PASSING.includes(error?.code)) {
        return setText(problem, error ? `Not sent. ${error.message}` : "");
      }
      setText(problem, "Not sent yet. Keep this page open: it is trying again.");
      await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    }
  }

  const buttons = (choices ?? []).map((choice, index) =>
    h(
      "button",
      { type: "button", class: "button choice", onclick: () => send(index) },
      choiceLabel(choice, index),
    ),
  );
  const entry = choices
    ? h("div", { class: "choices" }, buttons)
    : numberEntry(unit, send, problem);
  const element = h("div", { class: "answer" }, entry, problem, note);

  return {
    element,
    show({ revealed }) {
      element.hidden = revealed;
      const answer = room.me?.answer ?? null;
      for (const [index, choice] of buttons.entries()) setPressed(choice, index === answer);
      const sent = choices ? "Sent" : `Sent: ${formatQuantity(answer, unit, ANSWER_DIGITS)}`;
      const pending = "Answers go on the big screen without names.";
      setText(note, answer === null ? pending : `${sent}. You can still change it.`);
    },
  };
}

/** @param {string} unit @param {(value: number) => void} send @param {HTMLElement} problem */
function numberEntry(unit, send, problem) {
  const input = h("input", {
    class: "input",
    inputmode: "decimal",
    enterkeyhint: "send",
    autocomplete: "off",
    placeholder: "Answer",
    "aria-label": unit ? `Your answer (${unit})` : "Your answer",
  });
  // A phone's decimal keypad has no minus.
  const sign = button({
    label: "±",
    onClick() {
      const typed = input.value.trim();
      input.value = /^[-−]/.test(typed) ? typed.slice(1) : `−${typed}`;
      input.focus();
    },
  });
  sign.setAttribute("aria-label", "Change the sign");

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const typed = input.value.trim();
    const value = parseNumber(unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed);
    input.setAttribute("aria-invalid", String(value === null));
    if (value === null) setText(problem, NOT_A_NUMBER);
    else send(value);
  }

  return h(
    "form",
    { class: "number-entry", onsubmit: submit },
    sign,
    withUnit(input, unit),
    h("button", { class: "button primary" }, "Send"),
  );
}
