/** Who a pupil is, and how much of their share of bodies they have used. */

import { h, setText } from "../../core/dom.js";
import { follow } from "../../core/session.js";
import { pointing } from "../teams.js";

/** @param {import("../../core/session.js").Session} session */
export function identity(session) {
  const { room } = session;
  const swatch = h("span", { class: "swatch" });
  const name = h("strong", { class: "own-name" });
  const role = h("span", { class: "muted" });
  follow(session, () => {
    if (!room.me) return;
    const team = room.team;
    swatch.style.setProperty("--swatch", room.me.color);
    setText(name, room.me.name);
    const where = `${room.isHost ? "Host of" : "In"} room ${session.connection.code}`;
    setText(role, team ? pointing(team.direction, `Team ${team.name}`) : where);
  });
  return h("div", { class: "identity" }, swatch, h("div", null, name, role));
}

/** "2 of 5", or "2" for someone without a quota. @param {Record<string, any>} me */
export const shareUsed = ({ bodies, quota }) =>
  quota === null ? String(bodies) : `${bodies} of ${quota}`;
