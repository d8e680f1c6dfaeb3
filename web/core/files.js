/** Files that leave the page: their names, pictures and spreadsheets' decimal sign. */
import { h } from "./dom.js";
import { readStored, writeStored } from "./storage.js";

const LONGEST_NAME = 60;
const STORED_COMMA = "decimal-comma";

/** @param {string} filename @param {Blob} blob */
export function download(filename, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A title as a part of a file's name, safe on any system. @param {string | null} title */
export function slug(title) {
  const words = title?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["untitled"];
  return [...words.join("-")].slice(0, LONGEST_NAME).join("");
}

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
export function pngOf(canvas) {
  return new Promise((resolve, reject) => {
    const failure = new Error("The browser could not make the picture.");
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)));
  });
}

/** As last chosen, or else as this browser's language writes numbers. @returns {boolean} */
export const usesDecimalComma = () =>
  readStored(STORED_COMMA) ?? (0.5).toLocaleString(navigator.language).includes(",");

/** Every box on the page shows the one choice. @type {HTMLInputElement[]} */
const commaBoxes = [];

export function decimalCommaBox() {
  const input = h("input", { type: "checkbox", checked: usesDecimalComma() });
  commaBoxes.push(input);
  input.addEventListener("change", () => {
    writeStored(STORED_COMMA, input.checked);
    for (const box of commaBoxes) box.checked = input.checked;
  });
  return h("label", { class: "check" }, input, "Decimal comma in CSV (0,5)");
}
