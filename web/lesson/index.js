/** The lesson panel: the question, things to try and the formula. */
import { button, h } from "../core/dom.js";
import { prose } from "../core/prose.js";
import { follow } from "../core/session.js";
import { onLessonChange } from "./current.js";
import { LESSON_ICONS } from "./icons.js";
import { createPicker } from "./picker.js";
import { openWriter } from "./writer.js";

/** @typedef {import("../screen/app.js").App} App */
/** @typedef {import("./current.js").Lesson} Lesson */

/** @param {App} app */
export function mount(app) {
  const { room } = app;
  const card = h("article", { class: "lesson stack" });
  const actions = h(
    "div",
    { class: "row" },
    button({
      label: "Change lesson",
      icon: LESSON_ICONS.gallery,
      kind: "small",
      onClick: createPicker(app.connection),
    }),
    button({
      label: "Edit text",
      icon: LESSON_ICONS.pencil,
      kind: "quiet small",
      onClick: () => openWriter(app),
    }),
  );
  const panel = app.panels.add({
    id: "lesson",
    label: "Lesson",
    icon: LESSON_ICONS.book,
    order: 10,
    content: h("div", { class: "lesson-panel" }, card, actions),
    available: () => room.can("edit") || describe(room.lesson).length > 0,
  });

  follow(app, () => {
    actions.hidden = !room.can("edit");
  });

  onLessonChange(
    room,
    (lesson) => {
      const parts = describe(lesson);
      const empty = h("p", null, "This scene has no lesson. Pick a ready one, or write your own.");
      card.replaceChildren(...(parts.length > 0 ? parts : [empty]));
      if (!lesson.question || app.embedded || !app.panels.haveRoom) return;
      // An experiment waits for its question to be read. Free play opens with nothing beside it.
      room.once("frame", () => {
        if (room.paused || lesson.graphs?.length) panel.open();
      });
    },
    lessonText,
  );
  onLessonChange(
    room,
    (lesson) => app.menu.setSwitches(lesson),
    ({ overlays, panels }) => [overlays, panels],
  );
}

/** @param {Lesson} lesson */
const lessonText = (lesson) => [lesson.question, lesson.text, lesson.things_to_try, lesson.formula];

/** @param {Lesson} lesson @returns {HTMLElement[]} */
function describe({ question, text, things_to_try: things = [], formula }) {
  const parts = [];
  if (question) parts.push(h("h3", { class: "lesson-question" }, prose(question)));
  if (text) parts.push(h("p", { class: "lesson-text" }, prose(text)));
  if (things.length > 0) {
    const items = things.map((thing) => h("li", null, prose(thing)));
    parts.push(titled("Try this", h("ol", { class: "lesson-steps" }, items)));
  }
  if (formula) parts.push(titled("Formula", h("p", { class: "formula" }, formula)));
  return parts;
}

/** @param {string} title @param {HTMLElement} content */
function titled(title, content) {
  return h("div", { class: "lesson-part" }, h("h3", { class: "eyebrow" }, title), content);
}
