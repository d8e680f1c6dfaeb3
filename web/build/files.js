/** Downloading the scene, and opening one by picker or by drop. */
import { api, roomScene } from "../core/api.js";
import { download, h } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { toast } from "../core/toast.js";
import { dialog } from "../core/widgets.js";
import { complain } from "./editor.js";

/** @typedef {import("../screen/app.js").App} App */

/** @param {App} app */
export function mountFiles(app) {
  const { menu, room, code, shortcuts, view } = app;
  const open = opener(app);
  const picker = h("input", { type: "file", accept: ".json,.txt,application/json", hidden: true });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await open(file);
    // Lets the same file be picked again once it is mended.
    picker.value = "";
  });
  document.body.append(picker);

  /** @param {string} query */
  const save = (query) =>
    roomScene(code, room, query).then((scene) => {
      const name =
        String(scene.title)
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-") ?? "scene";
      const text = `${JSON.stringify(scene, null, 2)}\n`;
      // Indentation must not push a large scene over the size that can be opened again.
      const compact = text.length > 1e6 ? JSON.stringify(scene) : text;
      download(`${name.slice(0, 60)}.json`, new Blob([compact], { type: "application/json" }));
    }, complain);

  const available = () => room.can("edit");
  menu.add({
    label: "Open a scene…",
    icon: ICONS.upload,
    available,
    onClick: () => picker.click(),
  });
  menu.add({ label: "Download scene", icon: ICONS.download, onClick: () => save("") });
  menu.add({
    label: "Download its start",
    icon: ICONS.download,
    available: () => room.tick > 0,
    onClick: () => save("?at=start"),
  });
  shortcuts.add({ key: "mod+o", label: "Open a scene", available, run: () => picker.click() });
  shortcuts.add({ key: "mod+s", label: "Download the scene", run: () => save("") });

  const target = h("p", { class: "drop-target", hidden: true }, "Drop a scene file to open it");
  view.canvas.after(target);
  // Left to itself, the browser would leave the room to show the file.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = !available();
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) target.hidden = true;
  });
  addEventListener("drop", (event) => {
    target.hidden = true;
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (!available()) toast("Only someone who may edit can open a scene here.", "error");
    else if (others.length > 0) toast("Drop one scene file at a time.", "error");
    else open(file);
  });
}

/** The server reads the bytes, in whatever encoding, and names what is wrong. @param {App} app */
function opener({ connection, camera }) {
  const outcome = h("p");
  const cause = h("p", { class: "notice danger file-problem" });
  const report = dialog({ title: "That scene did not open" }, outcome, cause);

  return async (/** @type {File} */ file) => {
    try {
      const { max_scene_bytes: most } = await api("/api/server");
      if (file.size > most) throw new Error(`A scene file can be at most ${most / 2 ** 20} MB.`);
      const scene = await api("/api/scenes/check", file);
      await connection.request({ type: "open_scene", scene });
      camera.fit();
      toast(`Opened ${file.name}. Undo brings the last scene back.`);
    } catch (error) {
      outcome.textContent = `The room is as it was. The trouble with ${file.name}:`;
      cause.textContent = /** @type {Error} */ (error).message;
      report.showModal();
    }
  };
}
