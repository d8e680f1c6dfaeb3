/** The host's panel. What is needed in a hurry stays on top, whichever tab is open. */

import { button, h, setPressed } from "../../core/dom.js";
import { command, follow } from "../../core/session.js";
import { tabs } from "../../core/tabs.js";
import { CLASS_ICONS } from "../icons.js";
import { askTab } from "./ask.js";
import { peopleTab } from "./people.js";
import { copiesReminder } from "./reminders.js";
import { rulesTab } from "./rules.js";

/** @param {import("../../core/session.js").Session} session @param {() => void} openShare */
export function hostPanel(session, openShare) {
  const { room } = session;

  /** @param {string} rule @param {string} label @param {string} icon @param {string} title */
  function toggle(rule, label, icon, title) {
    const onClick = () => command(session, { type: "rules", [rule]: !room.state[rule] });
    const element = button({ label, icon, title, kind: "grow", onClick });
    follow(session, () => setPressed(element, room.state[rule] === true));
    return element;
  }

  return h(
    "div",
    { class: "stack host-panel" },
    h(
      "div",
      { class: "row" },
      toggle("frozen", "Freeze all", CLASS_ICONS.freeze, "Stop all that pupils do to the world"),
      toggle("locked", "Lock room", CLASS_ICONS.lock, "Keep new people out"),
    ),
    copiesReminder(session),
    tabs("Class", {
      People: peopleTab(session, openShare),
      Rules: rulesTab(session),
      Ask: askTab(session),
    }).element,
  );
}
