/** What this browser keeps: seats, host keys and preferences. */
import { roomCode } from "./address.js";

const PREFIX = "gustlab:";

/** Stands in where storage is blocked or full, as in some iframes. @type {Map<string, string>} */
const memory = new Map();

// In that case a new room's key crosses to the room's page in the frame's name, and is wiped there.
if (window.name.startsWith(`${PREFIX}host:`)) {
  const [name, key] = window.name.slice(PREFIX.length).split("=");
  memory.set(`localStorage${name}`, key);
  window.name = "";
}

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} name @returns {any} the stored JSON value, or null */
export function readStored(name) {
  const text = readText(name, "localStorage");
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets it */
export function writeStored(name, value) {
  writeText(name, value === null ? null : JSON.stringify(value), "localStorage");
}

/** @param {string} name @param {Area} area */
function readText(name, area) {
  try {
    return memory.get(area + name) ?? window[area].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} text @param {Area} area */
function writeText(name, text, area) {
  memory.delete(area + name);
  try {
    if (text === null) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, text);
  } catch {
    if (text !== null) memory.set(area + name, text);
  }
}

/** @param {string} code */
export const hostKey = (code) => readText(`host:${code.toUpperCase()}`, "localStorage");

/** @param {string} code @param {string | null} key */
export function saveHostKey(code, key) {
  const name = `host:${code.toUpperCase()}`;
  writeText(name, key, "localStorage");
  const unstored = memory.has(`localStorage${name}`);
  if (unstored && code.toUpperCase() !== roomCode()) window.name = `${PREFIX}${name}=${key}`;
}

/**
 * A seat has one socket. A pupil keeps one seat for the device; a host has one for each window.
 * @param {string} code @returns {Area}
 */
const seatArea = (code) => (hostKey(code) ? "sessionStorage" : "localStorage");

/** @param {string} code */
export const seat = (code) => readText(`seat:${code.toUpperCase()}`, seatArea(code));

/** @param {string} code @param {string | null} token */
export const saveSeat = (code, token) =>
  writeText(`seat:${code.toUpperCase()}`, token, seatArea(code));
