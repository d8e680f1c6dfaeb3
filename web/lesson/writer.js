/** Writing the lesson's text, which is then saved and shared with the scene. */
import { h } from "../core/dom.js";
import { dialog, errorLine, labelled } from "../core/widgets.js";
import { updateLesson } from "./current.js";

/** @param {import("../screen/app.js").App} app */
export function openWriter(app) {
  const lesson = app.room.lesson;
  const question = h("input", { class: "input", value: lesson.question });
  const text = h("textarea", { class: "input", rows: 3 }, lesson.text);
  const things = h("textarea", { class: "input", rows: 5 }, lesson.things_to_try?.join("\n"));
  const formula = h("input", { class: "input", value: lesson.formula });
  const problem = errorLine();

  /** @param {SubmitEvent} event */
  async function save(event) {
    event.preventDefault();
    try {
      await updateLesson(app, {
        question: question.value.trim() || null,
        text: text.value.trim() || null,
        things_to_try: things.value.split("\n").flatMap((line) => line.trim() || []),
        formula: formula.value.trim() || null,
      });
      writer.close();
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  const writer = dialog(
    { title: "Lesson text" },
    h(
      "form",
      { class: "stack", onsubmit: save },
      labelled("Question", question),
      labelled("Introduction", text),
      labelled("Things to try, one a line", things),
      labelled("Formula", formula),
      problem,
      h("button", { class: "button primary" }, "Save"),
    ),
  );
  writer.addEventListener("close", () => writer.remove());
  writer.showModal();
}
