/** A saved scene's page. The room is made from here, so that a link preview makes none. */
import "../core/theme.js";
import { api } from "../core/api.js";
import { byId } from "../core/dom.js";
import { saveHostKey } from "../core/keys.js";

const retry = byId("retry");

async function open() {
  retry.hidden = true;
  try {
    const { code, host_key } = await api("/api/rooms", { saved: location.pathname.split("/")[2] });
    saveHostKey(code, host_key);
    const query = new URLSearchParams(location.search);
    // The controller alone is no use without a projector and a teacher to run the clock.
    if (!query.has("view")) query.set("view", "screen");
    location.replace(`/r/${code}?${query}`);
  } catch (error) {
    byId("headline").textContent = "The scene did not open";
    byId("advice").textContent = /** @type {Error} */ (error).message;
    retry.hidden = false;
  }
}

retry.addEventListener("click", open);
// Chrome may run a page ahead of a click that never comes.
if ("prerendering" in document && document.prerendering) {
  document.addEventListener("prerenderingchange", open);
} else {
  open();
}
