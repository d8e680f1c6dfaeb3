/** Picking and reading a user's scene file. */
import { api } from "./api.js";
import { h } from "./dom.js";

/** @param {(file: File) => void} onPick @returns {() => void} opens the browser's picker */
export function sceneFilePicker(onPick) {
  const picker = h("input", { type: "file", accept: ".json,.txt,application/json", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    // Lets the same file be picked again once it is mended.
    picker.value = "";
    if (file) onPick(file);
  });
  document.body.append(picker);
  return () => picker.click();
}

/** The server reads the bytes, in whatever encoding, and names what is wrong. @param {File} file */
export async function readSceneFile(file) {
  const { max_scene_bytes: most } = await api("/api/server");
  if (file.size > most) throw new Error(`A scene file can be at most ${most / 2 ** 20} MB.`);
  return api("/api/scenes/check", file);
}
