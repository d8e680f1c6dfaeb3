/** Files that leave the page: their names, pictures and spreadsheets' decimal sign. */

import type { FileReply } from "../generated/protocol.ts";
import { DECIMAL_MARK } from "./numbers.ts";
import { preference } from "./storage.ts";
import { t } from "./text.ts";

const LONGEST_NAME = 60;
const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

export function download(filename: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Save a spreadsheet that came over the socket. */
export function downloadReply({ name, text = "", base64 }: FileReply) {
  const bytes = base64 && Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  download(name, new Blob([bytes || text], { type: bytes ? XLSX_TYPE : "text/csv" }));
}

/** A title as a part of a file's name, safe on any system. */
export function slug(title: string) {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [t("untitled")];
  return [...words.join("-")].slice(0, LONGEST_NAME).join("");
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const failure = new Error(t("The browser could not make the picture."));
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)));
  });
}

/** As last chosen, or else as this device writes numbers. */
export const decimalComma = preference("decimal-comma", DECIMAL_MARK === ",");
