/** The room's hosts and displays. */

import { t } from "../../core/text.ts";
import type { Person } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Section } from "../../ui/parts.tsx";
import { openHandOver, openMakeDisplay } from "./hand-over.tsx";

export function Devices({ session }: { session: Session }) {
  const display = `/r/${session.connection.code}?view=display`;
  return (
    <Section title={t("Control and displays")}>
      <Button label={t("Move control to another device")} onClick={() => openHandOver(session)} />
      <Button label={t("Make a device a display")} onClick={() => openMakeDisplay(session)} />
      {/* Without an opener it gets no copy of this window's seat. */}
      <a class="button" href={display} target="_blank" rel="noopener">
        {t("Open a display window")}
      </a>
    </Section>
  );
}

/** Lent control is listed even while its device is offline, as that can come back with it. */
export function OtherDevices({ session }: { session: Session }) {
  const { people, me } = session.room;
  const listed = [...people.values()].filter(
    ({ id, host, display, owner, online, removed }) =>
      id !== me?.id && !removed && (host ? online || !owner : display && online),
  );
  if (listed.length === 0) return null;
  return (
    <Section title={t("Other hosts and displays")}>
      <ul class="people">
        {listed.map((person) => (
          <DeviceRow key={person.id} session={session} person={person} />
        ))}
      </ul>
    </Section>
  );
}

function DeviceRow({ session, person }: { session: Session; person: Person }) {
  const { id, name, host, owner, online } = person;
  const facts = [
    host ? t("Has control") : t("Display"),
    owner && t("The room’s owner"),
    !online && t("Offline"),
  ];
  return (
    <li class={online ? "" : "absent"}>
      <div class="grow">
        <strong>{name}</strong>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {!owner && (
        <Button
          key={host}
          label={host ? t("Take back") : t("Make a pupil")}
          aria-label={
            host
              ? t("Take back control from {name}", { name })
              : t("Make a pupil of {name}", { name })
          }
          kind="small"
          onClick={() => command(session, { type: "set_role", person: id, role: "pupil" })}
        />
      )}
    </li>
  );
}
