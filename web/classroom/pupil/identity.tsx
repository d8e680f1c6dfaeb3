/** Who a pupil is, and how much of their share of bodies they have used. */

import { wantsDisplay } from "../../core/address.ts";
import { t } from "../../core/text.ts";
import type { YouMessage } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { ICONS } from "../../ui/icons.ts";
import { Swatch } from "../../ui/parts.tsx";
import { pointing } from "../teams.tsx";
import { CopyButton } from "./own-copy.tsx";

export function Identity({
  session: {
    room,
    connection: { code },
  },
}: {
  session: Session;
}) {
  const { me, team } = room;
  const where = room.isHost
    ? t("Host of room {code}", { code })
    : room.isDisplay
      ? t("Display of room {code}", { code })
      : t("In room {code}", { code });
  return (
    <div class="identity">
      <Swatch color={me?.color ?? "none"} />
      <div>
        <strong class="own-name" style={{ "--letters": me?.name.length }}>
          {me?.name}
        </strong>
        <span class="muted">
          {team ? pointing(team.direction, t("Team {name}", { name: team.name })) : me && where}
        </span>
      </div>
    </div>
  );
}

/** Just the number for someone without a quota. */
export const shareUsed = ({ bodies, quota }: YouMessage) =>
  quota === null ? String(bodies) : t("{bodies} of {quota}", { bodies, quota });

/** For the owner's device, after it has become a display. */
export function TakeControl({ session }: { session: Session }) {
  if (!session.room.isDisplay || !session.room.me?.owner || wantsDisplay) return null;
  return (
    <Button
      label={t("Take control back")}
      kind="small"
      onClick={() => command(session, { type: "take_control" })}
    />
  );
}

/** A pupil's name, bodies and private copy, or a display's name, on a large screen. */
export function SeatCard({ session }: { session: Session }) {
  const { me } = session.room;
  if (!me || me.host) return null;
  return (
    <section class="row seat-card" aria-label={t("You")}>
      <Identity session={session} />
      {me.bodies > 0 && !me.display && (
        <div class="row">
          <span class="wide-only">{t("Your bodies:")}</span>
          <span class="number">{shareUsed(me)}</span>
          <IconButton
            label={t("Clear my bodies")}
            icon={ICONS.trash}
            disabled={!session.room.canNow("spawn")}
            onClick={() => command(session, { type: "clear" })}
          />
        </div>
      )}
      <CopyButton session={session} kind="small" />
      <TakeControl session={session} />
    </section>
  );
}
