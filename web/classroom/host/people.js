/** Who is in the room. */

import { button, h, iconButton, setText } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";
import { formatCount } from "../../core/numbers.js";
import { command, follow } from "../../core/session.js";
import { CLASS_ICONS } from "../icons.js";

/** @typedef {import("../../core/session.js").Session} Session */
/** @typedef {import("../../core/room.js").Person} Person */

/** @param {Session} session @param {() => void} openShare */
export function peopleTab(session, openShare) {
  const { room } = session;
  const summary = h("h3", { class: "eyebrow" });
  const list = h("ul", { class: "people" });
  const nobody = h(
    "div",
    { class: "stack nobody" },
    h("p", null, "Nobody has joined yet. Pupils appear here under a made-up name."),
    button({ label: "Show the QR code", icon: CLASS_ICONS.qr, onClick: openShare }),
  );
  /** @type {Map<number, ReturnType<typeof personRow>>} */
  const rows = new Map();

  // Rows stay in order of arrival, so that none slides under a click meant for another.
  follow(session, () => {
    const pupils = [...room.people.values()].filter((person) => !person.host);
    for (const [id, row] of rows) {
      if (room.people.get(id)?.host === false) continue;
      row.element.remove();
      rows.delete(id);
    }
    for (const pupil of pupils) {
      const row = rows.get(pupil.id) ?? personRow(session, pupil);
      if (!rows.has(pupil.id)) list.append(row.element);
      rows.set(pupil.id, row);
      row.show(pupil);
    }
    nobody.hidden = pupils.length > 0;
    summary.hidden = pupils.length === 0;
    setText(summary, `${formatCount(room.state.pupils ?? 0, "pupil")} here`);
  });
  return h("div", { class: "section" }, summary, list, nobody);
}

/** @param {Session} session @param {Person} person */
function personRow(session, { id, name }) {
  /** @param {string} type */
  const act = (type) => () => command(session, { type, person: id });
  const clear = iconButton(`Clear the bodies of ${name}`, ICONS.trash, act("clear_bodies"));
  const remove = iconButton(`Remove ${name}`, ICONS.close, act("remove_person"));
  const readmit = button({ label: "Let back", kind: "small", onClick: act("readmit") });
  readmit.setAttribute("aria-label", `Let back ${name}`);
  const swatch = h("span", { class: "swatch" });
  const detail = h("span", { class: "muted" });
  const who = h("div", { class: "grow" }, h("strong", null, name), detail);
  const element = h("li", null, swatch, who, clear, remove, readmit);

  /** @param {Person} person */
  function show(person) {
    const team = session.room.state.teams?.[person.team ?? -1];
    const facts = [
      whereabouts(person),
      team && `Team ${team.name}`,
      person.bodies > 0 && formatCount(person.bodies, "body", "bodies"),
    ];
    setText(detail, facts.filter(Boolean).join(" · "));
    swatch.style.setProperty("--swatch", person.color);
    element.classList.toggle("absent", !person.online || person.away);
    const hadFocus = element.contains(document.activeElement);
    clear.hidden = person.bodies === 0;
    remove.hidden = person.removed;
    readmit.hidden = !person.removed;
    if (hadFocus && element.querySelector("[hidden]:focus")) {
      (person.removed ? readmit : remove).focus();
    }
  }

  return { element, show };
}

/** @param {Person} person */
function whereabouts({ removed, away, online }) {
  if (removed) return "Removed";
  if (away) return "In their own copy";
  return online ? null : "Offline";
}
