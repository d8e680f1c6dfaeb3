/** Sharing that outlasts the lesson: a permanent link, and an iframe for slides or a site. */
import { api, roomScene } from "../../core/api.js";
import { button, h, setText } from "../../core/dom.js";
import { segmented } from "../../core/widgets.js";
import { remember } from "../remembered.js";
import { copyField } from "./copy-field.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("./addresses.js").Addresses} Addresses */
/** @typedef {{id: string, url: string, qr: string, with_questions: {id: string} | null}} Saved */

/** @param {Session} session @param {Addresses} addresses */
export function permanentLink(session, addresses) {
  const link = copyField("Permanent link");
  const qr = h("img", { class: "qr", alt: "QR code of the permanent link" });
  const ownLink = copyField("Link for teachers");
  // Folded away, as this dialog may be on the projector.
  const forTeachers = h(
    "details",
    null,
    h("summary", null, "For teachers: with the class questions and their answers"),
    ownLink.element,
  );
  const result = h("div", { class: "stack", hidden: true }, link.element, qr, forTeachers);
  const saver = sceneSaver(session, (saved) => {
    const url = addresses.urlOf(`/s/${saved.id}`);
    link.set(url);
    qr.src = saved.qr;
    qr.hidden = saved.url !== url;
    forTeachers.hidden = !saved.with_questions;
    if (saved.with_questions) ownLink.set(addresses.urlOf(`/s/${saved.with_questions.id}`));
    result.hidden = false;
  });
  return h(
    "div",
    { class: "stack keep" },
    h("p", null, "For homework or slides. All who open the link get their own copy of the scene."),
    saver,
    result,
    laptopNotice(addresses),
  );
}

/** @param {Session} session @param {Addresses} addresses */
export function embedding(session, addresses) {
  const code = copyField("Embed code", 3);
  /** @type {string | null} */
  let savedId = null;
  const saver = sceneSaver(session, ({ id }) => {
    savedId = id;
    show();
  });
  saver.hidden = true;
  const subject = segmented({
    label: "What to embed",
    options: [
      ["room", "This live room"],
      ["scene", "A copy for each visitor"],
    ],
    onChange(value) {
      saver.hidden = value === "room";
      show();
    },
  });
  subject.set("room");

  function show() {
    const path = saver.hidden ? `/r/${session.connection.code}` : `/s/${savedId}`;
    code.element.hidden = !saver.hidden && savedId === null;
    code.set(iframeCode(addresses.urlOf(`${path}?embed=1`), session.room.settings.title));
  }

  addresses.on("change", show);
  return h(
    "div",
    { class: "stack keep" },
    h("p", null, "Paste this into a web page, a learning platform or slides that take HTML."),
    subject.element,
    saver,
    code.element,
    laptopNotice(addresses),
  );
}

/** @param {string} url @param {string | null} title */
function iframeCode(url, title) {
  const name = (title || "Gustlab").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<iframe src="${url}" title="${name}" width="960" height="600" allowfullscreen></iframe>`;
}

/**
 * @param {Session} session
 * @param {(saved: Saved) => void} onSaved
 */
function sceneSaver({ connection, room }, onSaved) {
  const problem = h("p", { class: "field-error", role: "alert" });

  /** @param {string} query */
  async function save(query) {
    try {
      const scene = await roomScene(connection.code, room, query);
      const saved = await api("/api/scenes", { scene });
      remember(`/s/${(saved.with_questions ?? saved).id}`, scene.title);
      setText(problem, "");
      onSaved(saved);
    } catch (error) {
      setText(problem, `Not saved. ${/** @type {Error} */ (error).message}`);
    }
  }

  return h(
    "div",
    null,
    h(
      "div",
      { class: "row" },
      button({ label: "Save from the start", kind: "primary", onClick: () => save("?at=start") }),
      button({ label: "Save as it is now", onClick: () => save("") }),
    ),
    problem,
  );
}

/** @param {Addresses} addresses */
function laptopNotice(addresses) {
  const notice = h(
    "p",
    { class: "notice warn", hidden: true },
    "This works only on this network, while Gustlab runs on this computer. " +
      "For use at home, your school needs a hosted Gustlab.",
  );
  addresses.on("change", () => {
    notice.hidden = addresses.reach === "public";
  });
  return notice;
}
