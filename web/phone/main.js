/** The phone page: a pad that blows, buttons that add bodies, and a small live view. */
import { gate } from "../classroom/gate.js";
import { identity } from "../classroom/pupil/identity.js";
import { wayBack } from "../classroom/pupil/own-copy.js";
import { teamBoard } from "../classroom/teams.js";
import { roomCode } from "../core/address.js";
import { Connection } from "../core/connection.js";
import { byId } from "../core/dom.js";
import { Room } from "../core/room.js";
import { statusBadge } from "../core/status.js";
import { toastError } from "../core/toast.js";
import { WindSender } from "../core/wind.js";
import { liveView } from "./live-view.js";
import { optionsButton } from "./options.js";
import { windPad } from "./pad.js";
import { questionSheet } from "./question-sheet.js";
import { Spawner } from "./spawner.js";
import { Tilt } from "./tilt.js";

const connection = new Connection({ code: roomCode(), view: "phone" });
const room = new Room(connection);
const wind = new WindSender(connection);
export const phone = { connection, room, wind };

const tilt = new Tilt(phone);
const spawner = new Spawner(phone);
const pad = windPad(phone, tilt);
const question = questionSheet(phone, pad, tilt);

byId("bar").append(
  identity(phone),
  liveView(phone, spawner),
  statusBadge(connection),
  optionsButton(phone, tilt),
);
byId("hand").append(wayBack(phone), teamBoard(phone), question.reopen, pad, question.sheet);
byId("actions").append(spawner.element);
gate(connection);

connection.on("error", toastError);
room.on("settings", () => {
  document.title = `${room.settings.title || connection.code} · Gustlab`;
});
// Pupils' phones never load the host's controls.
const stopWaitingForControl = room.on("state", async () => {
  if (!room.isHost) return;
  stopWaitingForControl();
  const { hostBar } = await import("./host-bar.js");
  byId("actions").append(hostBar(phone));
});
connection.open();
