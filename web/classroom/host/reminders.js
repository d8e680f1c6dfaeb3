/** Over the scene: what the host has switched on and might forget, each with its way back. */
import { button, h, setText } from "../../core/dom.js";
import { command, count, follow } from "../session.js";

/** @param {import("../session.js").Session} session */
export function hostReminders(session) {
  const { room } = session;

  /**
   * @param {() => string | false} describe false while there is nothing to say
   * @param {string} label @param {import("../../core/connection.js").Message} message
   */
  function reminder(describe, label, message) {
    const text = h("span");
    const undo = button({ label, kind: "small", onClick: () => command(session, message) });
    const element = h("div", { class: "notice reminder" }, text, undo);
    follow(session, () => {
      const description = room.isHost && describe();
      element.hidden = !description;
      setText(text, description || "");
    });
    return element;
  }

  function inCopies() {
    const away = [...room.people.values()].filter((person) => person.away).length;
    return away > 0 && `${count(away, "pupil")} in a private copy`;
  }

  return [
    reminder(() => room.state.frozen && "Pupils are frozen", "Unfreeze", {
      type: "rules",
      frozen: false,
    }),
    reminder(inCopies, "Call everyone back", { type: "call_back" }),
  ];
}
