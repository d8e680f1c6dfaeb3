/** Adding bodies, within the pupil's share. */

import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { shareUsed } from "../classroom/pupil/identity.tsx";
import { t } from "../core/text.ts";
import type { Spawn } from "../generated/protocol.ts";
import { command, type Session } from "../room/session.ts";
import { SHAPES } from "../shapes/index.ts";
import { Button, Icon } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";

export function Spawner({ session, shape }: { session: Session; shape: Signal<Spawn["shape"]> }) {
  const { connection, room } = session;
  const { me } = room;
  const able = connection.status === "live" && room.canNow("spawn");
  const secondFinger = useRef(false);

  /** Browsers make no click of a tap while another thumb holds the pad. */
  function onTouchEnd(event: TouchEvent) {
    if (!secondFinger.current) return;
    // In case this browser does.
    event.preventDefault();
    const { clientX, clientY } = event.changedTouches[0];
    const button = (event.target as Element).closest("button");
    if (button?.contains(document.elementFromPoint(clientX, clientY))) button.click();
  }

  function add(name: Spawn["shape"]) {
    shape.value = name;
    command(session, { type: "spawn", shape: name });
  }

  return (
    <div
      class="spawner"
      style={{ "--own": me?.color }}
      onTouchStart={({ touches }) => {
        secondFinger.current = touches.length > 1;
      }}
      onTouchEnd={onTouchEnd}
    >
      {Object.entries(SHAPES).map(
        ([name, { adder }]) =>
          // At the quota the buttons stay alive, so that the refusal can say what to do.
          adder && (
            <Button
              key={name}
              {...adder}
              kind="adder"
              disabled={!able}
              onClick={() => add(name as Spawn["shape"])}
            />
          ),
      )}
      <button
        type="button"
        class={able ? "button clear in-use" : "button clear"}
        disabled={!able || !me?.bodies}
        onClick={() => command(session, { type: "clear" })}
      >
        <Icon path={ICONS.trash} />
        <span class="visually-hidden">{t("Clear my bodies")}</span>
        <span class="number">{me && shareUsed(me)}</span>
      </button>
    </div>
  );
}
