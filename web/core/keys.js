/** What this browser keeps: seats, host keys and preferences. */

const PREFIX = "gustlab:";

/** Stands in where storage is blocked or full, as in some iframes. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} name @returns {any} the stored JSON value, or null */
export function readStored(name) {
  try {
    return JSON.parse(memory.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets it */
export function writeStored(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    memory.delete(name);
  } catch {
    memory.set(name, JSON.stringify(value));
  }
}

/** @param {string} code @returns {string | null} */
export const hostKey = (code) => readStored(`host:${code.toUpperCase()}`);

/** @param {string} code @param {string | null} key */
export const saveHostKey = (code, key) => writeStored(`host:${code.toUpperCase()}`, key);

/** @param {string} code @returns {string | null} */
export const seat = (code) => readStored(`seat:${code.toUpperCase()}`);

/** @param {string} code @param {string | null} token */
export const saveSeat = (code, token) => writeStored(`seat:${code.toUpperCase()}`, token);

/** The code in an address such as /r/ABCD. */
export function roomCode() {
  return decodeURIComponent(location.pathname.split("/")[2] ?? "").toUpperCase();
}

/**
 * Keep a key that came as `#host=KEY`, and wipe it from the address bar, which may be projected.
 * @param {string} code
 * @returns {boolean} whether there was one
 */
export function adoptHostKey(code) {
  const key = new URLSearchParams(location.hash.slice(1)).get("host");
  if (!key) return false;
  saveHostKey(code, key);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}
