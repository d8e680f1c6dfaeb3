/** The Share dialog: joining now, a permanent link, code for another site, and homework. */

import { isFramed } from "../../core/address.ts";
import { api } from "../../core/api.ts";
import { t } from "../../core/text.ts";
import type { RoomLinks } from "../../generated/protocol.ts";
import type { Session } from "../../room/session.ts";
import { openDialog } from "../../ui/dialog.tsx";
import { Tabs } from "../../ui/parts.tsx";
import { Addresses } from "./addresses.tsx";
import { HomeworkFromRoom } from "./homework.tsx";
import { Invitation } from "./invitation.tsx";
import { Embedding, PermanentLink } from "./lasting.tsx";

export interface Sharing {
  session: Session;
  addresses: Addresses;
}

export function openShare(session: Session) {
  // A laptop may have changed networks since the last time.
  const addresses = new Addresses(api<RoomLinks>(`/api/rooms/${session.connection.code}/links`));
  openDialog(t("Share"), () => <Ways session={session} addresses={addresses} />, "share");
}

function Ways(sharing: Sharing) {
  // Another device may open another scene while this is up, and a link to the last one must go.
  const { settings, lesson } = sharing.session.room;
  const scene = JSON.stringify([settings.title, lesson]);
  const pages = {
    [t("Join now")]: <Invitation {...sharing} />,
    [t("Permanent link")]: <PermanentLink key={scene} {...sharing} />,
    [t("Embed")]: <Embedding key={scene} {...sharing} />,
    ...(sharing.session.room.isTeacher &&
      !isFramed && { [t("Homework")]: <HomeworkFromRoom key={scene} session={sharing.session} /> }),
  };
  return <Tabs label={t("Ways to share")} pages={pages} />;
}
