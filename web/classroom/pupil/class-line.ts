/** The class whose questions and experiments a screen shows: its own room, or its copy's parent. */

import { signal } from "@preact/signals";
import { seat } from "../../core/storage.ts";
import { Connection } from "../../room/connection.ts";
import { Room } from "../../room/room.ts";
import type { Session } from "../../room/session.ts";

/** Null until the room's description has told which it is. */
export const ownClass = signal<Session | null>(null);

export function findClass(page: Session) {
  page.connection.once("room", ({ parent }) => {
    ownClass.value = parent && seat(parent) ? listenToClass(page, parent) : page;
  });
}

/** A pupil in a private copy keeps their seat in the class. */
function listenToClass(page: Session, code: string) {
  const connection = new Connection({ code, view: "phone", away: true });
  const room = new Room(connection);
  connection.open();
  // With no frames, silence does not show a dead socket. But the two share one network.
  page.connection.on("welcome", () => connection.status === "closed" || connection.open());
  return { connection, room };
}
