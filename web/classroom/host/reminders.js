/** What the host might forget, each with its way back. */
import { button, h, setText } from "../../core/dom.js";
import { formatCount } from "../../core/numbers.js";
import { command, follow } from "../../core/session.js";

/** @typedef {import("../../core/session.js").Session} Session */

/** @param {Session} session */
export function frozenReminder(session) {
  const describe = () => session.room.state.frozen && "Pupils are frozen";
  return reminder(session, describe, "Unfreeze", { type: "rules", frozen: false });
}

/** @param {Session} session */
export function copiesReminder(session) {
  function describe() {
    const away = [...session.room.people.values()].filter((person) => person.away).length;
    return away > 0 && `${formatCount(away, "pupil")} in a private copy`;
  }
  return reminder(session, describe, "Call everyone back", { type: "call_back" });
}

/**
 * @param {Session} session @param {() => string | false} describe false while all is as usual
 * @param {string} label @param {import("../../core/connection.js").Message} message
 */
function reminder(session, describe, label, message) {
  const text = h("span");
  const undo = button({ label, kind: "small", onClick: () => command(session, message) });
  const element = h("div", { class: "notice reminder" }, text, undo);
  follow(session, () => {
    const description = session.room.isHost && describe();
    element.hidden = !description;
    setText(text, description || "");
  });
  return element;
}
