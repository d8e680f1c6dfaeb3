/** The tug of war's scoreboard: each team's force, and the net force. */
import { h, setText } from "../core/dom.js";
import { formatCount } from "../core/numbers.js";
import { follow } from "../core/session.js";
import { windReading } from "../core/wind.js";

/** @typedef {import("../core/room.js").Team} Team */

/** A sum of controls below this is no pull at all. */
const CALM = 0.005;

/** @param {number} direction @param {string} text */
export function pointing(direction, text) {
  if (Math.abs(direction) < CALM) return text;
  return direction < 0 ? `←\u00a0${text}` : `${text}\u00a0→`;
}

/** @param {import("../core/session.js").Session} session */
export function teamBoard(session) {
  const { room } = session;
  const sides = [column(), column()];
  const net = column();
  const board = h(
    "section",
    { class: "team-board", "aria-label": "Teams" },
    sides[0].element,
    net.element,
    sides[1].element,
  );
  net.element.classList.add("net");

  function showTeams() {
    /** @type {Team[] | null} */
    const teams = room.state.teams;
    board.hidden = !teams;
    for (const [index, team] of teams?.entries() ?? []) {
      const { element, name, detail } = sides[index];
      element.style.setProperty("--swatch", team.color);
      element.style.order = String(team.direction);
      setText(name, team.name);
      setText(detail, formatCount(team.members, "pupil"));
    }
    setText(net.name, room.settings.wind?.drives === "air" ? "Net wind" : "Net force");
    showForces();
  }

  function showForces() {
    /** @type {[number, number][] | undefined} */
    const pulls = room.frame?.teams;
    if (board.hidden || !pulls || !room.settings.wind) return;
    for (const [index, pull] of pulls.entries()) setText(sides[index].value, reading(pull));
    setText(net.value, reading(room.wind));
    // Without this note a capped sum would look like bad arithmetic.
    const { limit } = room.settings.wind;
    const capped = limit !== null && Math.hypot(...room.wind) > limit - CALM;
    setText(net.detail, capped ? "at the scene’s limit" : "on every body");
  }

  /** @param {[number, number]} control */
  const reading = (control) => pointing(control[0], windReading(room.settings, control));

  follow(session, showTeams);
  room.on("frame", showForces);
  return board;
}

function column() {
  const name = h("span", { class: "team-name" });
  const value = h("strong", { class: "number" });
  const detail = h("span", { class: "muted" });
  return { element: h("div", null, name, value, detail), name, value, detail };
}
