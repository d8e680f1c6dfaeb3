/** Who is in the room. */

import { t, tn } from "../../core/text.ts";
import type { Person } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { useFocusHeir } from "../../ui/hooks.ts";
import { ICONS } from "../../ui/icons.ts";
import { Section, Swatch } from "../../ui/parts.tsx";
import { CLASS_ICONS } from "../icons.ts";
import { openShare } from "../share/dialog.tsx";
import { OtherDevices } from "./devices.tsx";

export function PeopleTab({ session }: { session: Session }) {
  return (
    <div class="stack">
      <Pupils session={session} />
      <OtherDevices session={session} />
    </div>
  );
}

function Pupils({ session }: { session: Session }) {
  const { people, state } = session.room;
  // In order of arrival, so that no row slides under a click meant for another.
  const pupils = [...people.values()]
    .filter(({ host, display, removed }) => !host && (!display || removed))
    .sort((a, b) => a.id - b.id);
  if (pupils.length === 0) {
    return (
      <div class="stack nobody">
        <p>{t("Nobody has joined yet. Pupils appear here under a made-up name.")}</p>
        <Button
          label={t("Show the QR code")}
          icon={CLASS_ICONS.qr}
          onClick={() => openShare(session)}
        />
      </div>
    );
  }
  return (
    <Section title={tn("{count} pupil here", "{count} pupils here", state.pupils)}>
      <ul class="people">
        {pupils.map((person) => (
          <PersonRow key={person.id} session={session} person={person} />
        ))}
      </ul>
    </Section>
  );
}

function PersonRow({ session, person }: { session: Session; person: Person }) {
  const { id, name, bodies, removed, away, online } = person;
  const ref = useFocusHeir<HTMLLIElement>((row) =>
    [...(row?.querySelectorAll<HTMLElement>("button:enabled") ?? [])].pop(),
  );
  const act = (type: "clear_bodies" | "remove_person" | "readmit") => () =>
    command(session, { type, person: id });
  const team = session.room.state.teams?.[person.team ?? -1];
  const facts = [
    removed ? t("Removed") : !online ? t("Offline") : away && t("In their own copy"),
    team && t("Team {name}", { name: team.name }),
    bodies > 0 && tn("{count} body", "{count} bodies", bodies),
  ];
  return (
    <li ref={ref} class={!online || away ? "absent" : ""}>
      <Swatch color={person.color} />
      <div class="grow">
        <strong>{name}</strong>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {bodies > 0 && (
        <IconButton
          label={t("Clear the bodies of {name}", { name })}
          icon={ICONS.trash}
          onClick={act("clear_bodies")}
        />
      )}
      {removed && (
        <Button
          label={t("Let back")}
          aria-label={t("Let back {name}", { name })}
          kind="small"
          onClick={act("readmit")}
        />
      )}
      {/* It keeps its place, so that a second tap lands on nothing else. */}
      <IconButton
        label={t("Remove {name}", { name })}
        icon={ICONS.close}
        disabled={removed}
        onClick={act("remove_person")}
      />
    </li>
  );
}
