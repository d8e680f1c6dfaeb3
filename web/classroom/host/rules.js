/** What pupils may do. */

import { button, h } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";
import { command, follow } from "../../core/session.js";
import { numberField, section, switchField } from "../../core/widgets.js";
import { handOverButton } from "./hand-over.js";

const RIGHTS = {
  wind: "Blow wind",
  spawn: "Add discs and boxes",
  grab: "Grab and throw",
  edit: "Edit the scene",
  copy: "Try it in a private copy",
};

/** @param {import("../../core/session.js").Session} session */
export function rulesTab(session) {
  const { connection, room } = session;

  /** @param {string} label @param {() => unknown} isOn @param {(on: boolean) => object} change */
  function rule(label, isOn, change) {
    const show = () => field.set(Boolean(isOn()));
    let unanswered = 0;
    const field = switchField({
      label,
      async onChange(on) {
        unanswered++;
        const accepted = await command(session, { type: "rules", ...change(on) });
        unanswered--;
        if (!accepted) show();
      },
    });
    // Other news must not flick the switch back while its own command is on the way.
    follow(session, () => unanswered === 0 && show());
    return field.element;
  }

  const rights = Object.entries(RIGHTS).map(([right, label]) =>
    rule(
      label,
      () => room.state.allow?.[right],
      (on) => ({ allow: { [right]: on } }),
    ),
  );
  const quota = numberField({
    label: "Bodies for each pupil",
    min: 0,
    onCommit: (value) => connection.request({ type: "rules", quota: Math.round(value) }),
  });
  follow(session, () => quota.set(room.state.quota ?? null));

  return h(
    "div",
    { class: "stack" },
    section(
      "Pupils may",
      rights,
      quota.element,
      button({
        label: "Clear all pupils’ bodies",
        icon: ICONS.trash,
        onClick: () => command(session, { type: "clear_bodies" }),
      }),
    ),
    section(
      "Tug of war",
      rule(
        "Two even teams",
        () => room.state.teams,
        (teams) => ({ teams }),
      ),
    ),
    section("Control", handOverButton(session)),
  );
}
