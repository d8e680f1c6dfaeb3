/** A saved scene's page. The room is made from here, so that a link preview makes none. */
import { queryWithView } from "../core/address.js";
import { api } from "../core/api.js";
import { byId } from "../core/dom.js";
import { saveHostKey } from "../core/storage.js";
import "../core/theme.js";

const retry = byId("retry");

async function open() {
  retry.hidden = true;
  try {
    const { code, host_key } = await api("/api/rooms", { saved: location.pathname.split("/")[2] });
    saveHostKey(code, host_key);
    const chosen = new URLSearchParams(location.search).has("view");
    // The controller alone is no use without a projector and a teacher to run the clock.
    location.replace(`/r/${code}${chosen ? location.search : queryWithView("screen")}`);
  } catch (error) {
    byId("headline").textContent = "The scene did not open";
    byId("advice").textContent = error.message;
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
