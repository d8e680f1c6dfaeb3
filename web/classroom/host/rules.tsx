/** What pupils may do. */

import { t } from "../../core/text.ts";
import type { Rights, SetRules } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Switch } from "../../ui/choices.tsx";
import { ICONS } from "../../ui/icons.ts";
import { NumberField } from "../../ui/number-field.tsx";
import { Section } from "../../ui/parts.tsx";
import { Devices } from "./devices.tsx";

const RIGHTS: Record<keyof Rights, string> = {
  wind: t("Blow wind"),
  spawn: t("Add discs and boxes"),
  grab: t("Grab and throw"),
  edit: t("Edit the scene"),
  copy: t("Try it in a private copy"),
};

export function RulesTab({ session }: { session: Session }) {
  const { allow, quota = null, teams } = session.room.state;
  const change = (rules: Omit<SetRules, "type">) =>
    session.connection.request({ type: "rules", ...rules });
  return (
    <div class="stack">
      <Section title={t("Pupils may")}>
        {Object.entries(RIGHTS).map(([right, label]) => (
          <Switch
            key={right}
            label={label}
            checked={allow[right as keyof Rights] === true}
            onChange={(on) => change({ allow: { [right]: on } })}
          />
        ))}
        <NumberField
          label={t("Bodies for each pupil")}
          value={quota}
          unsigned
          onCommit={(typed) => change({ quota: typed })}
        />
        <Button
          label={t("Clear all pupils’ bodies")}
          icon={ICONS.trash}
          onClick={() => command(session, { type: "clear_bodies" })}
        />
      </Section>
      <Section title={t("Tug of war")}>
        <Switch
          label={t("Two even teams")}
          checked={Boolean(teams)}
          onChange={(on) => change({ teams: on })}
        />
      </Section>
      <Devices session={session} />
    </div>
  );
}
