/** The Question panel, where a question stands beside the experiment that it is about. */

import { Connection } from "../../core/connection.js";
import { Room } from "../../core/room.js";
import { seat } from "../../core/storage.js";
import { CLASS_ICONS } from "../icons.js";
import { onQuestionStage, openQuestion, questionCard } from "./card.js";

/** @typedef {import("../../screen/app.js").App} App */

/** @param {App} app @param {() => void} afterQuestion for the host, when one is taken down */
export function mountQuestionPanel(app, afterQuestion) {
  // Only the room's description tells whose questions this page shows.
  app.connection.once("room", ({ parent }) => {
    const session = parent && seat(parent) ? listenToClass(app, parent) : app;
    addPanel(app, session, afterQuestion);
  });
}

/** A pupil in a private copy keeps their seat in the class. @param {App} app @param {string} code */
function listenToClass(app, code) {
  const connection = new Connection({ code, view: "phone", away: true });
  const room = new Room(connection);
  connection.open();
  // With no frames, silence does not show a dead socket. But the two share one network.
  app.connection.on("welcome", () => connection.status === "closed" || connection.open());
  return { connection, room };
}

/** @param {App} app @param {import("../../core/session.js").Session} session @param {() => void} afterQuestion */
function addPanel({ panels, room }, session, afterQuestion) {
  const card = questionCard(session);
  const panel = panels.add({
    id: "question",
    label: "Question",
    icon: CLASS_ICONS.question,
    order: 60,
    content: card,
    available: () => openQuestion(session) !== null,
  });
  onQuestionStage(session, (question) => {
    const wasOpen = panel.isOpen;
    panels.refresh();
    if (question) panel.open();
    if (!session.room.isHost) return;
    if (question) card.querySelector("h2")?.focus();
    else if (wasOpen) afterQuestion();
  });
  // A lesson opens its own panel at the first frame, but a question that is up comes first.
  room.once("frame", () => queueMicrotask(() => openQuestion(session) && panel.open()));
}
