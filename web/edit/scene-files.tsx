/** Downloading the scene, and opening one by picker or by drop. */

import { createRef } from "preact";
import { useState } from "preact/hooks";
import { readSceneFile, roomScene } from "../core/api.ts";
import { download, slug } from "../core/files.ts";
import { explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { App } from "../screen/app.ts";
import { openDialog } from "../ui/dialog.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { ScenePicker } from "../ui/parts.tsx";
import { toast, toastError } from "../ui/toast.tsx";

const picker = createRef<HTMLInputElement>();

export function mountFiles(app: App) {
  const { menu, room, shortcuts } = app;
  const pick = () => picker.current?.click();
  const save = (query: string) => () =>
    roomScene(app, query).then((scene) => {
      const text = `${JSON.stringify(scene, null, 2)}\n`;
      // Indentation must not push a large scene over the size that can be opened again.
      const compact = text.length > 1e6 ? JSON.stringify(scene) : text;
      download(`${slug(scene.title)}.json`, new Blob([compact], { type: "application/json" }));
    }, toastError);

  const available = () => room.can("edit");
  menu.add({ label: t("Open a scene…"), icon: ICONS.upload, available, run: pick });
  menu.add({ label: t("Download scene"), icon: ICONS.download, run: save("") });
  menu.add({
    label: t("Download from the start"),
    icon: ICONS.download,
    available: () => room.tick > 0,
    run: save("?at=start"),
  });
  shortcuts.add({ key: "mod+o", label: t("Open a scene"), available, run: pick });
  shortcuts.add({ key: "mod+s", label: t("Download the scene"), run: save("") });
}

export function SceneDrop({ app }: { app: App }) {
  const [hovering, setHovering] = useState(false);
  const allowed = app.room.can("edit");
  // Left to itself, the browser would leave the room to show the file.
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(true);
  });
  useWindowEvent("dragleave", ({ relatedTarget }) => relatedTarget || setHovering(false));
  useWindowEvent("drop", (event) => {
    setHovering(false);
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (!allowed) toast(t("Only someone who may edit can open a scene here."), "error");
    else if (others.length > 0) toast(t("Drop one scene file at a time."), "error");
    else open(app, file);
  });
  return (
    <>
      <ScenePicker ref={picker} onPick={(file) => open(app, file)} />
      {hovering && allowed && <p class="drop-target">{t("Drop a scene file to open it")}</p>}
    </>
  );
}

async function open({ connection, camera }: App, file: File) {
  const { name } = file;
  try {
    await connection.request({ type: "open_scene", scene: await readSceneFile(file) });
    camera.fit();
    toast(t("Opened {name}. Undo brings the last scene back.", { name }));
  } catch (error) {
    openDialog(t("That scene did not open"), () => (
      <>
        <p>{t("The room is as it was. The trouble with {name}:", { name })}</p>
        <p class="notice danger file-problem">{explain(error)}</p>
      </>
    ));
  }
}
