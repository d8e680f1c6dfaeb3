/** Taking measurements away as files. */
import { roomRecord } from "../core/api.js";
import { download, pngOf, slug, usesDecimalComma } from "../core/files.js";
import { toast } from "../core/toast.js";
import { channelsOf } from "./data/channels.js";

/** @typedef {import("../screen/app.js").App} App */

/**
 * Download a file named after the scene, or say why not.
 * @param {App} app
 * @param {string} what such as "Velocity"
 * @param {"png" | "csv"} extension
 * @param {() => Promise<Blob>} make
 */
export async function save(app, what, extension, make) {
  try {
    download(`${slug(app.room.settings.title)}-${slug(what)}.${extension}`, await make());
  } catch (error) {
    toast(`Could not save: ${error.message}`, "error");
  }
}

/**
 * The server's record of the graphs' quantities, a row for each step.
 * @param {App} app @param {import("./setup.js").Graph[]} graphs
 */
export function saveCsv(app, graphs) {
  const channels = channelsOf(graphs);
  const request = { channels, decimal_comma: usesDecimalComma() };
  return save(app, "data", "csv", () => roomRecord(app, request));
}

/** @param {App} app */
export const saveScenePicture = (app) => save(app, "scene", "png", () => pngOf(app.view.canvas));
