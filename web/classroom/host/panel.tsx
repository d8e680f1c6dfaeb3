/** The host's panel. What is needed in a hurry stays on top, whichever tab is open. */

import type { ComponentChildren } from "preact";
import { t, tn } from "../../core/text.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Tabs } from "../../ui/parts.tsx";
import { CLASS_ICONS } from "../icons.ts";
import { AskTab } from "./ask.tsx";
import { PeopleTab } from "./people.tsx";
import { RulesTab } from "./rules.tsx";

export function HostPanel({
  session,
  experiment,
}: {
  session: Session;
  experiment: ComponentChildren;
}) {
  const { state, people } = session.room;
  const { frozen, locked } = state;
  const away = [...people.values()].filter((one) => one.away && one.online && !one.host).length;
  return (
    <div class="stack host-panel">
      <div class="row">
        <Button
          label={t("Freeze all")}
          title={t("Stop all that pupils do to the world")}
          icon={CLASS_ICONS.freeze}
          kind="grow"
          pressed={frozen}
          onClick={() => command(session, { type: "rules", frozen: !frozen })}
        />
        <Button
          label={t("Lock room")}
          title={t("Keep new people out")}
          icon={CLASS_ICONS.lock}
          kind="grow"
          pressed={locked}
          onClick={() => command(session, { type: "rules", locked: !locked })}
        />
      </div>
      {away > 0 && (
        <Reminder
          text={tn("{count} pupil in a private copy", "{count} pupils in a private copy", away)}
          label={t("Call everyone back")}
          onClick={() => command(session, { type: "call_back" })}
        />
      )}
      <Tabs
        label={t("Class")}
        pages={{
          [t("People")]: <PeopleTab session={session} />,
          [t("Rules")]: <RulesTab session={session} />,
          [t("Ask")]: <AskTab session={session} />,
          [t("Experiment")]: experiment,
        }}
      />
    </div>
  );
}

export function FrozenNotice({ session }: { session: Session }) {
  const { state, isHost, isDisplay } = session.room;
  if (!state.frozen || isDisplay) return null;
  if (!isHost)
    return (
      <p class="notice" role="status">
        {t("Hands off for a moment: your teacher froze the controls.")}
      </p>
    );
  return (
    <Reminder
      text={t("Pupils are frozen")}
      label={t("Unfreeze")}
      onClick={() => command(session, { type: "rules", frozen: false })}
    />
  );
}

/** What the host might forget, with its way back. */
function Reminder({ text, ...button }: { text: string; label: string; onClick(): void }) {
  return (
    <div class="notice reminder">
      <span>{text}</span>
      <Button kind="small" {...button} />
    </div>
  );
}
