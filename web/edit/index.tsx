/** Making and changing a scene. */

import { t } from "../core/text.ts";
import { JOINTS } from "../joints/index.ts";
import { serverData } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { mountActions } from "./actions.tsx";
import { Details } from "./details.ts";
import type { Editor } from "./editor.ts";
import { mountForceTools } from "./force-tools.ts";
import { Handles } from "./handles.ts";
import { EDIT_ICONS } from "./icons.ts";
import { Inspector } from "./inspector.tsx";
import { mountNudgeKeys, mountSelectionKeys } from "./keyboard.ts";
import { Misplaced } from "./misplaced.ts";
import { Placer } from "./placer.ts";
import { mountFiles } from "./scene-files.tsx";
import type { Schema } from "./schema.ts";
import { mountSelectTool } from "./select-tool.ts";
import { mountShapeTools } from "./shape-tools.ts";
import { WorldPanel } from "./world-panel.tsx";

export function mountEditing(app: App, editor: Editor) {
  const { tools, room, connection, panels, selection } = app;
  const schema = serverData<Schema>(app, "/api/schema");
  const placer = new Placer(app, editor);
  const details = new Details(app, editor, placer);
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
    content: () =>
      schema.value && (
        <Inspector
          app={app}
          editor={editor}
          details={details}
          placer={placer}
          schema={schema.value}
        />
      ),
    available: () =>
      room.can("edit") &&
      (tools.buildWanted || details.wanted || !selection.isEmpty || tools.inLesson("build")),
  });
  mountSelectTool(app, editor, placer, new Handles(app, editor, details, placer));
  mountForceTools(app, editor, placer);
  const actions = mountActions(app, editor);
  mountSelectionKeys(app);
  mountNudgeKeys(app, editor, placer);
  mountFiles(app);
  // Last, so that their keys come first while they are drawing.
  mountShapeTools(app, editor);
  for (const [id, kind] of Object.entries(JOINTS)) {
    for (const tool of kind.tools) {
      const press = tool.mount(editor, app);
      tools.add({ id, label: kind.name, ...tool, press, group: "joints", cursor: "crosshair" });
    }
  }

  tools.on("build", () => {
    // What is built is the set-up. A pupil cannot stop the class's run, and so builds into it.
    if (room.can("time") && !room.atStart) connection.send({ type: "seek", tick: 0 });
    if (panels.haveRoom) panels.show("inspect");
  });
  return { actions, placer, misplaced: new Misplaced(app) };
}
