/** "Try it yourself": going to a private copy of the scene, and coming back to the class. */

import { queryWithView } from "../../core/address.js";
import { button, h } from "../../core/dom.js";
import { command, follow } from "../../core/session.js";
import { readStored, saveHostKey, writeStored } from "../../core/storage.js";
import { CLASS_ICONS } from "../icons.js";

/** The query of the class's page, such as `?view=phone`, for the way back. */
const STORED_QUERY = "class-query";

/** @param {import("../../core/session.js").Session} session @param {string} [kind] of button */
export function copyButton(session, kind) {
  const { room } = session;

  async function goToCopy() {
    element.disabled = true;
    const copy = await command(session, { type: "copy" });
    element.disabled = false;
    if (!copy) return;
    saveHostKey(copy.code, copy.host_key);
    writeStored(STORED_QUERY, location.search);
    location.assign(`/r/${copy.code}${queryWithView("screen")}`);
  }

  const element = button({
    label: "Try it yourself",
    title: "Open a private copy of this scene, with every tool",
    icon: CLASS_ICONS.flask,
    kind,
    onClick: goToCopy,
  });
  follow(session, () => {
    element.hidden = !room.can("copy") || room.isHost || room.state.personal === true;
  });
  return element;
}

/**
 * Shown inside a copy. It also takes the page back when the teacher calls.
 * @param {import("../../core/session.js").Session} session
 */
export function wayBack(session) {
  const { room } = session;
  const goBack = () => location.replace(`/r/${room.state.parent}${readStored(STORED_QUERY) ?? ""}`);
  const element = h(
    "div",
    { class: "row way-back" },
    h("span", { class: "chip wide-only" }, "Your own copy"),
    button({ label: "Back to class", icon: CLASS_ICONS.back, onClick: goBack }),
  );
  let leaving = false;
  follow(session, () => {
    element.hidden = !room.state.parent;
    // Starting the navigation again at each change would keep it from ever finishing.
    if (!room.state.called_back || leaving) return;
    leaving = true;
    goBack();
  });
  return element;
}
