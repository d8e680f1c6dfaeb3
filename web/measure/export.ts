/** Taking measurements away as files. */

import { roomRecord } from "../core/api.ts";
import { decimalComma, download, pngOf, slug } from "../core/files.ts";
import { explain } from "../core/refusal.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Graph } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import { toast } from "../ui/toast.tsx";
import { channelsOf } from "./data/channels.ts";
import type { Bench } from "./index.tsx";

/**
 * Download a file named after the scene, or say why not.
 * @param what such as "Velocity"
 */
export async function saveFile(
  app: App,
  what: string,
  extension: "png" | "csv",
  make: () => Promise<Blob>,
) {
  try {
    download(`${slug(ofLesson(app.room.settings.title))}-${slug(what)}.${extension}`, await make());
  } catch (error) {
    toast(t("Could not save: {reason}", { reason: explain(error) }), "error");
  }
}

/** The server's record of the graphs' quantities, a row for each step. */
export function saveCsv({ app, setup }: Bench, graphs: Graph[]) {
  const channels = channelsOf(graphs).map(setup.counted);
  const request = { channels, decimal_comma: decimalComma.value };
  return saveFile(app, t("data"), "csv", () => roomRecord(app, request));
}

export const saveScenePicture = (app: App) =>
  saveFile(app, t("scene"), "png", () => pngOf(app.view.canvas));
