/** A connection with its room, on a screen or on a phone. */

import { type ReadonlySignal, signal } from "@preact/signals";
import { api } from "../core/api.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Command } from "../generated/protocol.ts";
import { toast, toastError } from "../ui/toast.tsx";
import type { Connection } from "./connection.ts";
import type { Room } from "./room.ts";

export interface Session {
  connection: Connection;
  room: Room;
}

/** Send a command, and tell the user if it is refused. @returns the reply, or else null */
export function command<Sent extends Command>({ connection }: Session, message: Sent) {
  return connection.request(message).catch((error) => {
    toastError(error);
    return null;
  });
}

/** Say that another scene has been opened, with the way back at hand. */
export function offerUndo(session: Session, name: string) {
  const run = () => command(session, { type: "undo" });
  toast(t("Opened {name}.", { name: ofLesson(name) }), "info", {
    label: t("Bring the last scene back"),
    run,
  });
}

const fetched = new Map<string, ReadonlySignal<unknown>>();

/** What the server knows and never changes. Asked for on each connection, until it arrives. */
export function serverData<Data>({ connection }: Session, path: string) {
  if (!fetched.has(path)) {
    const data = signal<Data | null>(null);
    const load = async () => {
      data.value ??= await api<Data>(path).catch(() => null);
    };
    fetched.set(path, data);
    connection.on("welcome", load);
    if (connection.status === "live") load();
  }
  return fetched.get(path) as ReadonlySignal<Data | null>;
}
