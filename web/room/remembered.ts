/** The rooms and saved scenes that this browser made, for the home page to list. */

import { watch } from "../core/observable.ts";
import { readStored, writeStored } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type { Session } from "./session.ts";

export const UNTITLED = t("Untitled scene");
const STORED_AS = "made-here";
const MOST_ENTRIES = 100;

export type Remembered = { path: string; title: string; time: number };

/** @returns the latest first */
export function remembered(): Remembered[] {
  const entries = readStored(STORED_AS);
  return Array.isArray(entries) ? entries : [];
}

/** @param path `/r/CODE` or `/s/ID` */
export function remember(path: string, title: string | null) {
  const entry = { path, title: title || UNTITLED, time: Date.now() };
  writeStored(STORED_AS, [entry, ...allBut(path)].slice(0, MOST_ENTRIES));
}

export function forget(path: string) {
  writeStored(STORED_AS, allBut(path));
}

/** Keep the open room listed under its present title while this device is its host. */
export function keepRemembered({ connection, room }: Session) {
  const listed = () => room.described && room.isHost && !room.state.parent;
  watch(
    () => (listed() ? room.settings.title : null),
    (title) => title !== null && remember(`/r/${connection.code}`, title),
  );
}

const allBut = (path: string) => remembered().filter((entry) => entry.path !== path);
