/** A connection with its room, on a screen or on a phone: commanding it and following it. */
import { toastError } from "./toast.js";

/**
 * @typedef {object} Session
 * @property {import("./connection.js").Connection} connection
 * @property {import("./room.js").Room} room
 */

/**
 * Send a command, and tell the user if it is refused.
 * @param {Session} session @param {import("./connection.js").Message} message
 * @returns {Promise<Record<string, any> | null>} the reply, or null if it was refused
 */
export async function command({ connection }, message) {
  try {
    return await connection.request(message);
  } catch (error) {
    toastError(error);
    return null;
  }
}

/**
 * Call `show` now and whenever the rules, the rights, the people or the scene's settings change.
 * @param {Session} session @param {() => void} show
 */
export function follow({ room }, show) {
  room.on("state", show);
  room.on("settings", show);
  show();
}
