/** Making another device a host or a display. Nothing shown here would help an onlooker take control. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { Person } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField, Switch } from "../../ui/choices.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { toast } from "../../ui/toast.tsx";

type Props = { session: Session; close: () => void };

export function openHandOver(session: Session) {
  openDialog(t("Move control"), (close) => <HandOver session={session} close={close} />);
}

export function openMakeDisplay(session: Session) {
  openDialog(t("Make a display"), (close) => <MakeDisplay session={session} close={close} />);
}

function HandOver({ session, close }: Props) {
  const [keep, setKeep] = useState(true);

  async function handOver({ id, name }: Person) {
    close();
    if (await command(session, { type: "make_host", person: id, keep }))
      toast(t("{name} now has control.", { name }));
  }

  return (
    <Picker
      session={session}
      fits={({ host }) => !host}
      action={t("Give it control")}
      run={handOver}
    >
      <Switch label={t("Keep control here too")} checked={keep} onChange={setKeep} />
      <p class="muted">
        {t("With this off, every other device loses control, and this one becomes a display.")}
      </p>
    </Picker>
  );
}

function MakeDisplay({ session, close }: Props) {
  async function make({ id, name }: Person) {
    close();
    if (await command(session, { type: "set_role", person: id, role: "display" }))
      toast(t("{name} is now a display.", { name }));
  }

  return (
    <Picker
      session={session}
      fits={({ host, display }) => !host && !display}
      action={t("Make it a display")}
      run={make}
    >
      <p class="muted">
        {t("A display shows the room and how many have answered. It neither controls nor counts.")}
      </p>
    </Picker>
  );
}

interface PickerProps {
  session: Session;
  fits: (person: Person) => boolean;
  action: string;
  run: (person: Person) => void;
  children: ComponentChildren;
}

function Picker({ session, fits, action, run, children }: PickerProps) {
  const [chosen, setChosen] = useState(0);
  const candidates = [...session.room.people.values()]
    .filter((person) => person.online && !person.away && fits(person))
    .sort((a, b) => a.name.localeCompare(b.name));
  const person = candidates.find(({ id }) => id === chosen);
  return (
    <>
      <p>{t("Join this room on the other device, as a pupil would. It shows a name.")}</p>
      <SelectField
        label={t("The name on that device")}
        stacked
        options={[
          [0, candidates.length > 0 ? t("Choose a name") : t("Nobody has joined yet")],
          ...candidates.map(({ id, name }) => [id, name] as const),
        ]}
        value={person?.id ?? 0}
        onChange={setChosen}
      />
      {children}
      <Button
        label={action}
        kind="primary"
        disabled={!person}
        onClick={() => person && run(person)}
      />
    </>
  );
}
