/** What this browser keeps: seats, host keys and preferences. */

import { signal } from "@preact/signals";
import { roomCode } from "./address.ts";

const PREFIX = "gustlab:";

/** Stands in where storage is blocked or full, as in some iframes. */
const memory: Map<string, string> = new Map();

// In that case a new room's key crosses to the room's page in the frame's name, and is wiped there.
if (window.name.startsWith(`${PREFIX}host:`)) {
  const [name, key] = window.name.slice(PREFIX.length).split("=");
  memory.set(`localStorage${name}`, key);
  window.name = "";
}

type Area = "localStorage" | "sessionStorage";

/** @returns the stored JSON value, or null */
export function readStored<Value>(name: string, area: Area = "localStorage"): Value | null {
  const text = readText(name, area);
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param value null forgets it */
export function writeStored(name: string, value: unknown, area: Area = "localStorage") {
  writeText(name, value === null ? null : JSON.stringify(value), area);
}

/** A choice that outlasts the page. */
export function preference<Value>(name: string, initial: Value) {
  const chosen = signal(readStored<Value>(name) ?? initial);
  chosen.subscribe((value) => {
    if (value !== (readStored(name) ?? initial)) writeStored(name, value);
  });
  return chosen;
}

function readText(name: string, area: Area) {
  try {
    return memory.get(area + name) ?? window[area].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function writeText(name: string, text: string | null, area: Area) {
  memory.delete(area + name);
  try {
    if (text === null) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, text);
  } catch {
    if (text !== null) memory.set(area + name, text);
  }
}

export const hostKey = (code: string) => readText(`host:${code.toUpperCase()}`, "localStorage");

export function saveHostKey(code: string, key: string | null) {
  const name = `host:${code.toUpperCase()}`;
  writeText(name, key, "localStorage");
  const unstored = memory.has(`localStorage${name}`);
  if (unstored && code.toUpperCase() !== roomCode()) window.name = `${PREFIX}${name}=${key}`;
}

/**
 * A seat has one socket. A pupil keeps one seat for the device; a host has one for each window.
 */
const seatArea = (code: string): Area => (hostKey(code) ? "sessionStorage" : "localStorage");

export const seat = (code: string) => readText(`seat:${code.toUpperCase()}`, seatArea(code));

export const saveSeat = (code: string, token: string | null) =>
  writeText(`seat:${code.toUpperCase()}`, token, seatArea(code));
