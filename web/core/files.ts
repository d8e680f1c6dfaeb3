/** Files that leave the page: their names, pictures and spreadsheets' decimal sign. */

import { DECIMAL_MARK } from "./numbers.ts";
import { preference } from "./storage.ts";
import { t } from "./text.ts";

const LONGEST_NAME = 60;

export function download(filename: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
