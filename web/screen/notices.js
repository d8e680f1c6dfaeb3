/** Says plainly when the picture is not live, or the room is in trouble. */
import { h, setText } from "../core/dom.js";
import { toastError } from "../core/toast.js";

/** A break shorter than this shows only in the status badge. */
const PATIENCE_MS = 1500;
const LOST = "The connection is lost, so the picture has stopped. Reconnecting…";
const NEVER_LIVE = "There is no live connection yet. A web filter may be blocking websockets.";

/** @param {import("./app.js").App} app */
export function mountNotices({ connection, room, slots }) {
  const notice = h("p", { class: "notice danger", role: "alert", hidden: true });
  slots.banner.append(notice);
  let timer = 0;
  let outOfPatience = false;

  function trouble() {
    if (connection.refusal) return "";
    if (outOfPatience) return connection.status === "connecting" ? NEVER_LIVE : LOST;
    return room.state.fault ?? (room.isHost && room.state.storage_error);
  }

  function show() {
    const message = trouble() || "";
    notice.hidden = !message;
    setText(notice, message);
  }

  connection.on("status", (status) => {
    if (status === "live") {
      clearTimeout(timer);
      timer = 0;
      outOfPatience = false;
    } else {
      timer ||= window.setTimeout(() => {
        outOfPatience = true;
        show();
      }, PATIENCE_MS);
    }
    show();
  });
  room.on("state", show);
  connection.on("error", toastError);
}
