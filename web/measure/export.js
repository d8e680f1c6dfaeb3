/** Taking measurements away as files. */
import { apiFile } from "../core/api.js";
import { download } from "../core/dom.js";
import { readStored, writeStored } from "../core/keys.js";
import { toast } from "../core/toast.js";
import { channelsOf } from "./data/channels.js";

/** @typedef {import("../screen/app.js").App} App */

/** As last chosen, or else as this browser's language writes numbers. @returns {boolean} */
export const usesDecimalComma = () =>
  readStored("decimal-comma") ?? (0.5).toLocaleString(navigator.language).includes(",");

/** @param {boolean} comma */
export const chooseDecimalComma = (comma) => writeStored("decimal-comma", comma);

/**
 * Download a file named after the scene, or say why not.
 * @param {App} app
 * @param {string} ending such as "velocity.png"
 * @param {() => Promise<Blob>} make
 */
export async function save(app, ending, make) {
  const name = `${app.room.settings.title || "gustlab"} ${ending}`.toLowerCase();
  try {
    download(name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^[-.]+/, ""), await make());
  } catch (error) {
    toast(`Could not save: ${/** @type {Error} */ (error).message}`, "error");
  }
}

/**
 * The server's record of the graphs' quantities, a row for each step.
 * @param {App} app @param {import("./setup.js").Graph[]} graphs
 */
export function saveCsv(app, graphs) {
  const channels = channelsOf(graphs);
  const request = { channels, decimal_comma: usesDecimalComma() };
  return save(app, "data.csv", () => apiFile(`/api/rooms/${app.code}/csv`, request));
}

/** @param {App} app */
export const saveScenePicture = (app) => save(app, "scene.png", () => app.view.toBlob());
