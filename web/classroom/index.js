/** The class around the scene: sharing, people, teams, questions and private copies. */

import { button } from "../core/dom.js";
import { keepRemembered } from "../core/remembered.js";
import { follow } from "../core/session.js";
import { gate } from "./gate.js";
import { hostPanel } from "./host/panel.js";
import { frozenReminder } from "./host/reminders.js";
import { CLASS_ICONS } from "./icons.js";
import { wayBack } from "./pupil/own-copy.js";
import { frozenNotice, seatCard } from "./pupil/seat-card.js";
import { mountQuestionPanel } from "./question/panel.js";
import { shareDialog } from "./share/dialog.js";
import { teamBoard } from "./teams.js";

/** @typedef {import("../screen/app.js").App} App */

/** @param {App} app */
export function mount(app) {
  const { room, slots } = app;
  gate(app.connection);
  keepRemembered(app);

  const share = shareDialog(app);
  addShareButton(app, share.open);
  const classPanel = app.panels.add({
    id: "class",
    label: "Class",
    icon: CLASS_ICONS.people,
    order: 50,
    content: hostPanel(app, share.open),
    available: () => room.isHost && !room.state.personal,
  });
  mountQuestionPanel(app, classPanel.open);

  // Under the scene, where the board hides none of the teams' arrows.
  slots.dock.prepend(teamBoard(app));
  slots.bottom.append(seatCard(app));
  slots.banner.append(frozenReminder(app), frozenNotice(app));
}

/** In a private copy, the way back to the class takes Share's place. @param {App} app @param {() => void} onClick */
function addShareButton(app, onClick) {
  const inCopy = () => Boolean(app.room.state.parent);
  const share = { label: "Share", icon: CLASS_ICONS.qr, onClick };
  const shareButton = button({ ...share, kind: "primary share-button" });
  app.slots.header.append(shareButton, wayBack(app));
  app.menu.add({ ...share, available: inCopy });
  follow(app, () => {
    shareButton.hidden = inCopy();
  });
}
