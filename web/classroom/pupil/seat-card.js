/** A pupil's name, bodies and private copy, on a large screen. */

import { h, iconButton, setText } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";
import { command, follow } from "../../core/session.js";
import { identity, shareUsed } from "./identity.js";
import { copyButton } from "./own-copy.js";

/** @param {import("../../core/session.js").Session} session */
export function seatCard(session) {
  const { room } = session;
  const used = h("span", { class: "number" });
  const clear = iconButton("Clear my bodies", ICONS.trash, () =>
    command(session, { type: "clear" }),
  );
  const count = h("span", null, h("span", { class: "wide-only" }, "Your bodies: "), used);
  const bodies = h("div", { class: "row" }, count, clear);
  const card = h(
    "section",
    { class: "row seat-card", "aria-label": "You" },
    identity(session),
    bodies,
    copyButton(session, "small"),
  );
  follow(session, () => {
    const { me } = room;
    card.hidden = !me || me.host;
    if (!me) return;
    bodies.hidden = me.bodies === 0;
    setText(used, shareUsed(me));
  });
  return card;
}

/** @param {import("../../core/session.js").Session} session */
export function frozenNotice(session) {
  const { room } = session;
  const notice = h("p", { class: "notice", role: "status" });
  follow(session, () => {
    notice.hidden = !room.state.frozen || room.isHost;
    setText(
      notice,
      notice.hidden ? "" : "Hands off for a moment: your teacher froze the controls.",
    );
  });
  return notice;
}
