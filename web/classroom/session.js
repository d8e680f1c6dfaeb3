/** What every part of the classroom works with, on a screen and on a phone. */
import { toast } from "../core/toast.js";

/**
 * @typedef {object} Session
 * @property {import("../core/connection.js").Connection} connection
 * @property {import("../core/room.js").Room} room
 */

/**
 * Send a command, and tell the user if it is refused.
 * @param {Session} session @param {import("../core/connection.js").Message} message
 * @returns {Promise<Record<string, any> | null>} the reply, or null if it was refused
 */
export async function command({ connection }, message) {
  try {
    return await connection.request(message);
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "error");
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

/** "1 pupil", "2 pupils". @param {number} number @param {string} one @param {string} [many] */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
