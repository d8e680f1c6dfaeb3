/** A card that lists who hit whom, slowly enough to read even in a pile. */
import { h, iconButton } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { formatQuantity } from "../core/numbers.js";

const LINES = 7;
/** Batches come four a second. One after another with more hits than this, they are a pile's. */
const CALM_BATCH = 2;
/** A pile gets one line in this time. */
const BUSY_GAP_MS = 700;

/** @typedef {{time: number, a: string, b: string, impulse: number}} Hit */

/** @param {import("./app.js").App} app */
export function mountCollisionLog({ connection, room, menu, slots }) {
  const list = h("ol");
  const note = h("p", { class: "muted" });
  const close = iconButton("Close the collision log", ICONS.close, () => flip(false));
  const card = h(
    "section",
    { class: "card collision-log", "aria-label": "Collision log", hidden: true },
    h("div", { class: "row spread" }, h("h2", { class: "eyebrow" }, "Collisions"), close),
    list,
    note,
  );
  slots.cards.append(card);
  let writtenAt = -Infinity;

  const subscribe = () => connection.send({ type: "subscribe", collisions: !card.hidden });
  const flip = menu.addSwitch({
    list: "panels",
    name: "collisions",
    label: "Collision log",
    onChange(shown) {
      card.hidden = !shown;
      subscribe();
    },
  });

  /** @param {Hit} hit */
  function line({ time, a, b, impulse }) {
    // What stands still is the one that gets hit.
    const still = a.startsWith("wall:") || room.bodies.get(a)?.fixed;
    const [striker, struck] = (still ? [b, a] : [a, b]).map((id) => room.nameOf(id));
    return h(
      "li",
      null,
      h("span", { class: "muted number" }, `${time.toFixed(2)} s`),
      h("span", { class: "grow" }, `${striker} hit ${struck}`),
      h("span", { class: "muted number" }, formatQuantity(impulse, "N·s", 2)),
    );
  }

  connection.on("collisions", (/** @type {{hits: Hit[]}} */ { hits }) => {
    const sinceLast = performance.now() - writtenAt;
    const busy = hits.length > CALM_BATCH && sinceLast < 2 * BUSY_GAP_MS;
    if (hits.length === 0 || (busy && sinceLast < BUSY_GAP_MS)) return;
    writtenAt = performance.now();
    const hardest = [...hits]
      .sort((a, b) => b.impulse - a.impulse)
      .slice(0, busy ? 1 : hits.length);
    for (const hit of hits) if (hardest.includes(hit)) list.prepend(line(hit));
    while (list.children.length > LINES) list.lastElementChild?.remove();
    note.textContent = busy ? "Too many to list: these are the hardest." : "";
  });
  connection.on("welcome", subscribe);
  room.on("jump", () => {
    list.replaceChildren();
    note.textContent = "Nothing has collided yet.";
  });
}
