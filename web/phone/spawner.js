/** Adding discs and boxes, within the pupil's share. */
import { shareUsed } from "../classroom/pupil/identity.js";
import { button, h, icon, setText } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { command, follow } from "../core/session.js";

export class Spawner {
  /** What was added last; a tap on the live view adds another. @type {"disc" | "box"} */
  #shape = "disc";
  #session;

  /** @param {import("../core/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    const { connection, room } = session;
    const adders = /** @type {const} */ (["disc", "box"]).map((shape) =>
      button({
        label: `Add ${shape}`,
        icon: ICONS[shape],
        kind: "adder",
        onClick: () => {
          this.#shape = shape;
          this.spawn();
        },
      }),
    );
    const used = h("span", { class: "number" });
    const clear = h(
      "button",
      { type: "button", class: "button clear", onclick: () => command(session, { type: "clear" }) },
      icon(ICONS.trash),
      h("span", { class: "visually-hidden" }, "Clear my bodies: "),
      used,
    );
    this.element = h("div", { class: "spawner" }, adders, clear);
    for (const control of [...adders, clear]) clickBySecondFinger(control);

    const show = () => {
      const { me } = room;
      const live = connection.status === "live";
      // At the quota the buttons stay alive, so that the refusal can say what to do.
      for (const adder of adders) adder.disabled = !live || !room.can("spawn");
      clear.disabled = !live || !me?.bodies;
      if (!me) return;
      setText(used, shareUsed(me));
      this.element.style.setProperty("--own", me.color);
    };
    follow(session, show);
    connection.on("status", show);
  }

  /** @param {number[]} [position] without one it drops in from the top */
  spawn(position) {
    command(this.#session, { type: "spawn", shape: this.#shape, position });
  }
}

/** Browsers make no click of a tap while another thumb holds the pad. @param {HTMLElement} control */
function clickBySecondFinger(control) {
  let second = false;
  control.addEventListener("touchstart", ({ touches }) => {
    second = touches.length > 1;
  });
  control.addEventListener("touchend", (event) => {
    if (!second) return;
    // In case this browser does.
    event.preventDefault();
    const { clientX, clientY } = event.changedTouches[0];
    if (control.contains(document.elementFromPoint(clientX, clientY))) control.click();
  });
}
