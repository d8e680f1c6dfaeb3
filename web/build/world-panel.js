/** The World panel: gravity, air, wind and the scene's own settings. */

import { button, h } from "../core/dom.js";
import { command } from "../core/session.js";
import { toast } from "../core/toast.js";
import { section } from "../core/widgets.js";
import { propertyForm } from "./form.js";
import { BUILD_ICONS } from "./icons.js";
import { WORLD_PROPERTIES } from "./properties.js";

/** @param {import("../screen/app.js").App} app @param {import("./editor.js").Editor} editor */
export function mountWorldPanel(app, editor) {
  const { room, panels } = app;
  /** With what was just typed, as the next field may be typed before the answer comes. */
  let settings = room.settings;
  function showTruth() {
    settings = room.settings;
    form.show([settings]);
  }

  const form = propertyForm(WORLD_PROPERTIES, (changeOf) => {
    const fields = changeOf(settings);
    settings = { ...settings, ...fields };
    return editor.apply([{ op: "update_world", fields }]).catch((error) => {
      showTruth();
      throw error;
    });
  });
  room.on("settings", showTruth);

  const setStart = button({
    label: "Start from here",
    async onClick() {
      if (await command(app, { type: "set_start" })) toast("Reset now returns to this moment.");
    },
  });
  const note = h("p", { class: "muted" }, "Makes this moment time zero, which Reset returns to.");
  form.element.append(section("Start", setStart, note));

  panels.add({
    id: "world",
    label: "World",
    icon: BUILD_ICONS.world,
    order: 30,
    content: form.element,
    available: () => room.can("edit"),
  });
}
