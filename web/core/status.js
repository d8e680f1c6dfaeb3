/** The state of the connection, in a word. */
import { h, setText } from "./dom.js";

const WORDS = {
  connecting: "Connecting…",
  live: "Live",
  reconnecting: "Reconnecting…",
  closed: "Disconnected",
};

/** @param {import("./connection.js").Connection} connection */
export function statusBadge(connection) {
  const word = h("span");
  const badge = h("span", { class: "status", role: "status" }, word);
  function show() {
    badge.dataset.status = connection.status;
    setText(word, WORDS[connection.status]);
  }
  connection.on("status", show);
  show();
  return badge;
}
