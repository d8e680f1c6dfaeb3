/** Downloading the scene, and opening one by picker or by drop. */
import { roomScene } from "../core/api.js";
import { h } from "../core/dom.js";
import { download, slug } from "../core/files.js";
import { ICONS } from "../core/icons.js";
import { readSceneFile, sceneFilePicker } from "../core/scene-file.js";
import { toast, toastError } from "../core/toast.js";
import { dialog } from "../core/widgets.js";

/** @typedef {import("../screen/app.js").App} App */

/** @param {App} app */
export function mountFiles(app) {
  const { menu, room, shortcuts, view } = app;
  const open = opener(app);
  const pick = sceneFilePicker(open);

  /** @param {string} query */
  const save = (query) =>
    roomScene(app, query).then((scene) => {
      const text = `${JSON.stringify(scene, null, 2)}\n`;
      // Indentation must not push a large scene over the size that can be opened again.
      const compact = text.length > 1e6 ? JSON.stringify(scene) : text;
      download(`${slug(scene.title)}.json`, new Blob([compact], { type: "application/json" }));
    }, toastError);

  const available = () => room.can("edit");
  menu.add({
    label: "Open a scene…",
    icon: ICONS.upload,
    available,
    onClick: pick,
  });
  menu.add({ label: "Download scene", icon: ICONS.download, onClick: () => save("") });
  menu.add({
    label: "Download from the start",
    icon: ICONS.download,
    available: () => room.tick > 0,
    onClick: () => save("?at=start"),
  });
  shortcuts.add({ key: "mod+o", label: "Open a scene", available, run: pick });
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

/** @param {App} app */
function opener({ connection, camera }) {
  const outcome = h("p");
  const cause = h("p", { class: "notice danger file-problem" });
  const report = dialog({ title: "That scene did not open" }, outcome, cause);

  return async (/** @type {File} */ file) => {
    try {
      const scene = await readSceneFile(file);
      await connection.request({ type: "open_scene", scene });
      camera.fit();
      toast(`Opened ${file.name}. Undo brings the last scene back.`);
    } catch (error) {
      outcome.textContent = `The room is as it was. The trouble with ${file.name}:`;
      cause.textContent = error.message;
      report.showModal();
    }
  };
}
