/** Making and changing a scene. */

import { t } from "../core/text.ts";
import { JOINTS } from "../joints/index.ts";
import { serverData } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import type { Pointer } from "../screen/tools.tsx";
import { mountActions } from "./actions.tsx";
import { Details } from "./details.ts";
import type { Editor } from "./editor.ts";
import { Handles } from "./handles.ts";
import { EDIT_ICONS } from "./icons.ts";
import { Inspector } from "./inspector.tsx";
import { mountNudgeKeys, mountSelectionKeys } from "./keyboard.ts";
import { mountFiles } from "./scene-files.tsx";
import type { Schema } from "./schema.ts";
import { mountSelectTool } from "./select-tool.ts";
import { mountShapeTools } from "./shape-tools.ts";
import { WorldPanel } from "./world-panel.tsx";

/** @returns what can be done with the selection */
export function mountEditing(app: App, editor: Editor) {
  const { tools, room, connection, panels, selection } = app;
  const schema = serverData<Schema>(app, "/api/schema");
  const details = new Details(app, editor);
  panels.add({
    id: "world",
    label: t("World"),
    icon: EDIT_ICONS.world,
    order: 30,
    content: () => schema.value && <WorldPanel app={app} editor={editor} schema={schema.value} />,
    available: () => room.can("edit"),
  });
  panels.add({
    id: "inspect",
    label: t("Inspect"),
    icon: EDIT_ICONS.inspect,
    order: 40,
    content: () => schema.value && <Inspector app={app} details={details} schema={schema.value} />,
    available: () =>
      room.can("edit") && (details.wanted || !selection.isEmpty || tools.inLesson("build")),
  });
  mountShapeTools(app, editor);
  mountSelectTool(app, editor, new Handles(app, editor, details));
  for (const [id, { name: label, tool }] of Object.entries(JOINTS)) {
    if (!tool) continue;
    const press = (start: Pointer) => tool.press(editor, start);
    tools.add({ ...tool, id, label, press, group: "build", cursor: "crosshair" });
  }
  const actions = mountActions(app, editor);
  mountSelectionKeys(app);
  mountNudgeKeys(app, editor);
  mountFiles(app);

  tools.on("build", () => {
    // What is built would fall over before it was finished.
    if (room.can("time") && !room.paused) connection.send({ type: "pause", paused: true });
    if (panels.haveRoom) panels.show("inspect");
  });
  return actions;
}
