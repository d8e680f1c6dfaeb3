/** Posing a question, and taking the answers home. */
import { button, h } from "../../core/dom.js";
import { decimalCommaBox, download, usesDecimalComma } from "../../core/files.js";
import { ICONS } from "../../core/icons.js";
import { command, follow } from "../../core/session.js";
import { errorLine, fieldRow, labelled, section, segmented } from "../../core/widgets.js";

/** @typedef {import("../../core/session.js").Session} Session */

/** @param {Session} session */
export function askTab(session) {
  return h(
    "div",
    { class: "stack" },
    lessonQuestions(session),
    ownQuestion(session),
    answers(session),
  );
}

/** @param {Session} session */
function lessonQuestions(session) {
  const list = h("div", { class: "choices" });
  const element = section("From this lesson", list);
  let listed = "";
  follow(session, () => {
    /** @type {{text: string}[]} */
    const questions = session.room.lesson.class_questions ?? [];
    element.hidden = questions.length === 0;
    const texts = questions.map(({ text }) => text);
    if (texts.join("\n") === listed) return;
    listed = texts.join("\n");
    const buttons = texts.map((text, index) =>
      h(
        "button",
        {
          type: "button",
          class: "button choice",
          onclick: () => command(session, { type: "ask_lesson", index }),
        },
        h("span", { class: "grow" }, text),
        h("span", { class: "chip" }, "Ask"),
      ),
    );
    list.replaceChildren(...buttons);
  });
  return element;
}

/** @param {Session} session */
function ownQuestion({ connection }) {
  const text = h("input", { class: "input", required: true, autocomplete: "off" });
  const unit = h("input", { class: "input", autocomplete: "off", placeholder: "such as m/s" });
  const choices = h("textarea", { class: "input", rows: 3 });
  const unitField = fieldRow("Unit", unit);
  const choicesField = h("label", { class: "field", hidden: true }, "Choices, one a line", choices);
  const problem = errorLine();
  const kind = segmented({
    label: "Kind of answer",
    options: [
      ["number", "A number"],
      ["choice", "A choice"],
    ],
    onChange(value) {
      unitField.hidden = value !== "number";
      choicesField.hidden = value !== "choice";
    },
  });
  kind.set("number");

  /** @param {SubmitEvent} event */
  async function ask(event) {
    event.preventDefault();
    const lines = choices.value.split("\n").map((line) => line.trim());
    const given = lines.filter(Boolean);
    const most = connection.last("welcome").limits.question.choices;
    if (unitField.hidden && (given.length < 2 || given.length > most)) {
      problem.textContent = `Give from 2 to ${most} choices, each on its own line.`;
      return;
    }
    const answer = unitField.hidden ? { choices: given } : { unit: unit.value.trim() };
    try {
      await connection.request({ type: "ask", text: text.value.trim(), ...answer });
      form.reset();
      problem.textContent = "";
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  const form = h(
    "form",
    { class: "section", onsubmit: ask },
    labelled("Question", text),
    kind.element,
    unitField,
    choicesField,
    problem,
    h("button", { class: "button" }, "Ask the class"),
  );
  return section("Your own", form);
}

/** @param {Session} session */
function answers(session) {
  async function save() {
    const file = await command(session, {
      type: "export_answers",
      decimal_comma: usesDecimalComma(),
    });
    if (file) download(file.name, new Blob([file.text], { type: "text/csv" }));
  }

  return section(
    "Answers",
    h(
      "div",
      { class: "row spread" },
      button({ label: "Download CSV", icon: ICONS.download, kind: "small", onClick: save }),
      decimalCommaBox(),
    ),
  );
}
