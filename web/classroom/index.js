/** The class around the scene: sharing, people, teams, questions and private copies. */
import { button } from "../core/dom.js";
import { gate } from "./gate.js";
import { hostPanel } from "./host/panel.js";
import { hostReminders } from "./host/reminders.js";
import { CLASS_ICONS } from "./icons.js";

import { copyBanner } from "./pupil/own-copy.js";
import { frozenNotice, seatCard } from "./pupil/seat-card.js";
import { questionCard } from "./question/card.js";
import { keepRemembered } from "./remembered.js";
import { shareDialog } from "./share/dialog.js";
import { teamBoard } from "./teams.js";

/** @param {import("../screen/app.js").App} app */
export function mount(app) {
  const { room, slots } = app;
  gate(app.connection);
  keepRemembered(app);

  const share = shareDialog(app);
  slots.header.append(
    button({ label: "Share", icon: CLASS_ICONS.qr, kind: "primary", onClick: share.open }),
  );
  app.panels.add({
    id: "class",
    label: "Class",
    icon: CLASS_ICONS.people,
    order: 50,
    content: hostPanel(app, share.open),
    available: () => room.isHost && !room.state.personal,
  });
  slots.banner.append(copyBanner(app), teamBoard(app), ...hostReminders(app), frozenNotice(app));
  slots.cards.prepend(seatCard(app), questionCard(app));
}
