/** The rooms and saved scenes that this browser made, for the home page to list. */
import { follow } from "./session.js";
import { readStored, writeStored } from "./storage.js";

export const UNTITLED = "Untitled scene";
const STORED_AS = "made-here";
const MOST_ENTRIES = 100;

/** @typedef {{path: string, title: string, time: number}} Entry */

/** @returns {Entry[]} the latest first */
export function remembered() {
  const entries = readStored(STORED_AS);
  return Array.isArray(entries) ? entries : [];
}

/** @param {string} path `/r/CODE` or `/s/ID` @param {string | null} title */
export function remember(path, title) {
  const entry = { path, title: title || UNTITLED, time: Date.now() };
  writeStored(STORED_AS, [entry, ...allBut(path)].slice(0, MOST_ENTRIES));
}

/** @param {string} path */
export function forget(path) {
  writeStored(STORED_AS, allBut(path));
}

/**
 * Keep the open room listed under its present title while this device is its host.
 * @param {import("./session.js").Session} session
 */
export function keepRemembered({ connection, room }) {
  /** @type {string | null | undefined} */
  let listedAs;
  follow({ connection, room }, () => {
    const described = connection.last("room") && connection.last("scene");
    if (!described || !room.isHost || room.state.parent || room.settings.title === listedAs) return;
    listedAs = room.settings.title;
    remember(`/r/${connection.code}`, room.settings.title);
  });
}

/** @param {string} path */
const allBut = (path) => remembered().filter((entry) => entry.path !== path);
