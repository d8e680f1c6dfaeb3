/** The Share dialog: joining now, a permanent link, and code for another site. */

import { t } from "../../core/text.ts";
import type { Session } from "../../room/session.ts";
import { openDialog } from "../../ui/dialog.tsx";
import { Tabs } from "../../ui/parts.tsx";
import { Addresses } from "./addresses.ts";
import { Invitation } from "./invitation.tsx";
import { Embedding, PermanentLink } from "./lasting.tsx";

export interface Sharing {
  session: Session;
  addresses: Addresses;
}

export function openShare(session: Session) {
  // A laptop may have changed networks since the last time.
  const sharing = { session, addresses: new Addresses(session.connection.code) };
  const pages = {
    [t("Join now")]: <Invitation {...sharing} />,
    [t("Permanent link")]: <PermanentLink {...sharing} />,
    [t("Embed")]: <Embedding {...sharing} />,
  };
  openDialog(t("Share"), () => <Tabs label={t("Ways to share")} pages={pages} />, "share");
}
