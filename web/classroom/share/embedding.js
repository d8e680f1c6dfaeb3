/** An iframe for slides or a site. */

import { h } from "../../core/dom.js";
import { segmented } from "../../core/widgets.js";
import { copyField } from "./copy-field.js";
import { laptopNotice, sceneSaver } from "./scene-saver.js";

/** @typedef {import("../../core/session.js").Session} Session */
/** @typedef {import("./addresses.js").Addresses} Addresses */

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
    { class: "stack lasting" },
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
