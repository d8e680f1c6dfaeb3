/** The Share dialog: joining now, a permanent link, and code for another site. */

import { tabs } from "../../core/tabs.js";
import { dialog } from "../../core/widgets.js";
import { Addresses } from "./addresses.js";
import { embedding } from "./embedding.js";
import { invitation } from "./invitation.js";
import { permanentLink } from "./permanent-link.js";

/** @param {import("../../core/session.js").Session} session */
export function shareDialog(session) {
  const addresses = new Addresses(session.connection);
  const pages = tabs("Ways to share", {
    "Join now": invitation(session, addresses),
    "Permanent link": permanentLink(session, addresses),
    Embed: embedding(session, addresses),
  });
  const element = dialog({ title: "Share" }, pages.element);
  element.classList.add("share");
  return {
    open() {
      pages.choose("Join now");
      element.showModal();
      // A laptop may have changed networks since the last time.
      addresses.refresh();
    },
  };
}
