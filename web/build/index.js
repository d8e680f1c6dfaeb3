/** Making and changing a scene. */
import { mountActions } from "./actions.js";
import { Editor } from "./editor.js";
import { Handles } from "./handles.js";
import { mountInspector } from "./inspector.js";
import { mountJointTools } from "./joint-tools.js";
import { mountNudgeKeys, mountSelectionKeys } from "./keyboard.js";
import { mountFiles } from "./scene-files.js";
import { mountSelectTool } from "./select-tool.js";
import { mountShapeTools } from "./shape-tools.js";
import { mountWorldPanel } from "./world-panel.js";

/** @param {import("../screen/app.js").App} app */
export function mount(app) {
  const { tools, room, connection } = app;
  const editor = new Editor(app);
  const { panel, details } = mountInspector(app, editor);
  mountWorldPanel(app, editor);
  mountShapeTools(app, editor);
  mountSelectTool(app, editor, new Handles(app, editor, details));
  mountJointTools(app, editor);
  mountActions(app, editor, panel);
  mountSelectionKeys(app);
  mountNudgeKeys(app, editor);
  mountFiles(app);

  tools.on("build", () => {
    // What is built would fall over before it was finished.
    if (room.can("time") && !room.paused) connection.send({ type: "pause", paused: true });
    if (app.panels.haveRoom) panel.open();
  });
}
