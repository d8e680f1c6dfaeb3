/** Downloading the scene, and opening one by picker or by drop. */

import { createRef } from "preact";
import { useState } from "preact/hooks";
import { api, readSceneFile, roomScene } from "../core/api.ts";
import { download, slug } from "../core/files.ts";
import { explain } from "../core/refusal.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Scene } from "../generated/protocol.ts";
import { sourceOf } from "../room/copies.ts";
import { hasMoment, leftOut, momentName, SET_UP, THIS_MOMENT } from "../room/saving.ts";
import { offerUndo } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { openDialog } from "../ui/dialog.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { ScenePicker } from "../ui/parts.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { EDIT_ICONS } from "./icons.ts";

const picker = createRef<HTMLInputElement>();

export function mountFiles(app: App) {
  const { menu, room, shortcuts } = app;
  const pick = () => picker.current?.click();
  const moment = { label: t("Download this moment"), run: () => save(THIS_MOMENT) };

  async function save(query: string) {
    const scene = await roomScene(app, query).catch(toastError);
    if (!scene) return;
    const text = `${JSON.stringify(scene, null, 2)}\n`;
    // Indentation must not push a large scene over the size that can be opened again.
    const compact = text.length > 1e6 ? JSON.stringify(scene) : text;
    // A name is cut at its end, where the time must still fit.
    const title = ofLesson(scene.title);
    const name = query === SET_UP ? title : momentName(room, title.slice(0, 40));
    download(`${slug(name)}.json`, new Blob([compact], { type: "application/json" }));
    if (query !== SET_UP || !hasMoment(room)) return;
    toast(leftOut(room) ?? t("The file has the set-up, as Reset shows it."), "info", moment);
  }

  const available = () => room.can("edit");
  menu.add({ label: t("Open a scene…"), icon: ICONS.upload, available, run: pick });
  // A file would hold the hidden values.
  const mayHave = () => room.isTeacher || room.settings.parameters.every(({ hidden }) => !hidden);
  const setUp = { available: mayHave, run: () => save(SET_UP) };
  menu.add({ label: t("Download scene"), icon: ICONS.download, ...setUp });
  menu.add({ ...moment, icon: ICONS.download, available: () => mayHave() && hasMoment(room) });
  shortcuts.add({ key: "mod+o", label: t("Open a scene"), available, run: pick });
  shortcuts.add({ key: "mod+s", label: t("Download the scene"), ...setUp });

  const [, saved] = /^\/s\/(.+)/.exec(sourceOf(app.connection.code) ?? "") ?? [];
  async function startOver() {
    const scene = await api<Scene>(`/api/scenes/${saved}`);
    await app.connection.request({ type: "open_scene", scene });
    offerUndo(app, scene.title);
  }
  menu.add({
    label: t("Start over from the original"),
    icon: EDIT_ICONS.undo,
    available: () => Boolean(saved) && room.isHost,
    run: () => startOver().catch(toastError),
  });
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

async function open(app: App, file: File) {
  const { connection, camera } = app;
  const { name } = file;
  try {
    await connection.request({ type: "open_scene", scene: await readSceneFile(file) });
    camera.fit();
    offerUndo(app, name);
  } catch (error) {
    openDialog(t("That scene did not open"), () => (
      <>
        <p>{t("The room is as it was. The trouble with {name}:", { name })}</p>
        <p class="notice danger file-problem">{explain(error)}</p>
      </>
    ));
  }
}
