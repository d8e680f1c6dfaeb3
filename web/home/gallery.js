/** The lessons, each a picture that starts a room. */
import { api } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { startRoom } from "./start.js";

/** @typedef {import("../core/api.js").Preset} Preset */

/** @param {HTMLElement} section */
export async function showGallery(section) {
  try {
    const presets = await api("/api/presets");
    section.append(h("ul", { class: "gallery" }, presets.map(lessonCard)));
  } catch (error) {
    const retry = button({
      label: "Try again",
      kind: "small",
      onClick() {
        notice.remove();
        showGallery(section);
      },
    });
    const reason = `The lessons did not load. ${error.message} `;
    const notice = section.appendChild(h("p", { class: "notice warn" }, reason, retry));
  }
}

/** @param {Preset} preset */
function lessonCard({ name, title, summary, picture }) {
  const start = () => startRoom({ preset: name });
  return h(
    "li",
    { class: "card lesson-card" },
    h("img", { src: picture, alt: "", width: 320, height: 180, loading: "lazy" }),
    h("h3", null, h("button", { type: "button", onclick: start }, title)),
    h("p", { class: "muted" }, summary),
  );
}
