/** A link that outlasts the lesson, for homework. */

import { h } from "../../core/dom.js";
import { copyField } from "./copy-field.js";
import { laptopNotice, sceneSaver } from "./scene-saver.js";

/** @typedef {import("../../core/session.js").Session} Session */
/** @typedef {import("./addresses.js").Addresses} Addresses */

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
    { class: "stack lasting" },
    h("p", null, "For homework or slides. All who open the link get their own copy of the scene."),
    saver,
    result,
    laptopNotice(addresses),
  );
}
