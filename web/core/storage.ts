/** What this browser keeps: seats, host keys and preferences. */

import { signal } from "@preact/signals";
import { isFramed, roomCode } from "./address.ts";

const PREFIX = "gustlab:";

/** Stands in where storage is blocked or full, as in some iframes. */
const memory: Map<string, string> = new Map();

// A frame that is denied storage may still have a partitioned cookie, for its own address alone.
const COOKIE = "gustlab-frame=";
try {
  const [, kept] = document.cookie.split(COOKIE);
  for (const [name, text] of new URLSearchParams(kept?.split(";")[0])) memory.set(name, text);
} catch {
  // A sandbox denies that too.
}

function remember(name: string, text: string | null) {
  if ((memory.get(name) ?? null) === text) return;
  if (text === null) memory.delete(name);
  else memory.set(name, text);
  const terms = `Path=${location.pathname}; SameSite=None; Secure; Partitioned`;
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: iOS 15 has no cookie store.
    if (isFramed) document.cookie = `${COOKIE}${new URLSearchParams([...memory])}; ${terms}`;
  } catch {
    // It then lasts as long as the page.
  }
}

// A new room's key and source cross to the room's page in the frame's name, and are wiped there.
const HANDED_OVER = /^localStorage(host|source-of):/;
if (window.name.startsWith(PREFIX)) {
  for (const [name, text] of new URLSearchParams(window.name.slice(PREFIX.length))) {
    if (HANDED_OVER.test(name)) remember(name, text);
  }
  window.name = "";
}

/** Before going to another room's page, which would not find what storage refused. */
export function handOver(code: string) {
  const own = [...memory].filter(([name]) => HANDED_OVER.test(name) && name.endsWith(`:${code}`));
  if (own.length > 0 && code !== roomCode()) window.name = PREFIX + new URLSearchParams(own);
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

/** The rest of each name that begins like this, among those that outlast the page. */
export function storedNames(start: string) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX + start));
    return names.map((name) => name.slice((PREFIX + start).length));
  } catch {
    return [];
  }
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
  try {
    if (text === null) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, text);
    remember(area + name, null);
  } catch {
    remember(area + name, text);
  }
}

export const hostKey = (code: string) => readText(`host:${code.toUpperCase()}`, "localStorage");

export function saveHostKey(code: string, key: string | null) {
  writeText(`host:${code.toUpperCase()}`, key, "localStorage");
  handOver(code.toUpperCase());
}

/**
 * A seat has one socket. A pupil keeps one seat for the device; a host has one for each window.
 */
const seatArea = (code: string): Area => (hostKey(code) ? "sessionStorage" : "localStorage");

export const seat = (code: string) => readText(`seat:${code.toUpperCase()}`, seatArea(code));

export const saveSeat = (code: string, token: string | null) =>
  writeText(`seat:${code.toUpperCase()}`, token, seatArea(code));
