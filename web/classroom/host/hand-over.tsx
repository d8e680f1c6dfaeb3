/** Making another device the host. Nothing shown here would help an onlooker take control. */

import { useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { Person } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField, Switch } from "../../ui/choices.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { toast } from "../../ui/toast.tsx";

export function openHandOver(session: Session) {
  openDialog(t("Move control"), (close) => <HandOver session={session} close={close} />);
}

function HandOver({ session, close }: { session: Session; close: () => void }) {
  const [chosen, setChosen] = useState(0);
  const [keep, setKeep] = useState(true);
  const candidates = [...session.room.people.values()]
    .filter(({ online, away, host }) => online && !away && !host)
    .sort((a, b) => a.name.localeCompare(b.name));
  const person = candidates.find(({ id }) => id === chosen);

  async function handOver({ id, name }: Person) {
    close();
    if (await command(session, { type: "make_host", person: id, keep }))
      toast(t("{name} now has control.", { name }));
  }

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
      <Switch label={t("Keep control here too")} checked={keep} onChange={setKeep} />
      <p class="muted">{t("With this off, every other device loses control, this one too.")}</p>
      <Button
        label={t("Give it control")}
        kind="primary"
        disabled={!person}
        onClick={() => person && handOver(person)}
      />
    </>
  );
}
