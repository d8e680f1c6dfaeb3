/** Moving the whole room to another ready lesson, so that nobody has to join again. */
import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { toastError } from "../core/toast.js";
import { dialog } from "../core/widgets.js";

/** @typedef {import("../core/api.js").Preset} Preset */

/**
 * @param {import("../core/connection.js").Connection} connection
 * @returns {() => Promise<void>} opens the picker
 */
export function createPicker(connection) {
  const list = h("div", { class: "lesson-choices" });
  const note = h("p", { class: "muted" }, "Everyone in the room comes along. Undo goes back.");
  const picker = dialog({ title: "Change lesson", wide: true }, note, list);

  /** @param {Preset} preset */
  function choice({ name, title, summary, picture }) {
    const onclick = () => {
      connection.send({ type: "open_lesson", name });
      picker.close();
    };
    return h(
      "button",
      { type: "button", class: "lesson-choice", title: summary, onclick },
      h("img", { src: picture, alt: "" }),
      title,
    );
  }

  return async () => {
    try {
      if (!list.hasChildNodes()) list.replaceChildren(...(await api("/api/presets")).map(choice));
      picker.showModal();
    } catch (error) {
      toastError(error);
    }
  };
}
