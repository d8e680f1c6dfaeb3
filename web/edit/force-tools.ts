/** The drawer of forces. Each kind's file has its own tools. */

import { t } from "../core/text.ts";
import { FORCES } from "../forces/index.ts";
import type { App } from "../screen/app.ts";
import type { Pointer } from "../screen/tools.tsx";
import { toast } from "../ui/toast.tsx";
import type { Editor } from "./editor.ts";
import { EDIT_ICONS } from "./icons.ts";
import { ORBIT_HINT, putInOrbit } from "./orbit.ts";
import type { Placer } from "./placer.ts";

export function mountForceTools(app: App, editor: Editor, placer: Placer) {
  const { tools, room } = app;
  for (const tool of Object.values(FORCES).flatMap((kind) => kind.tools ?? [])) {
    const press = (start: Pointer) => tool.press(editor, start);
    tools.add({ ...tool, press, group: "forces", cursor: "crosshair" });
  }
  tools.add({
    id: "orbit",
    label: t("Orbit"),
    icon: EDIT_ICONS.orbit,
    hint: ORBIT_HINT,
    group: "forces",
    cursor: "crosshair",
    press: ({ x, y, slack }) => ({
      up() {
        const body = room.bodyAt(x, y, slack, ({ fixed }) => !fixed);
        if (body) putInOrbit(app, editor, placer, body.id);
        else toast(ORBIT_HINT);
      },
    }),
  });
  editor.movables.push((start) => {
    for (const force of room.settings.forces) {
      const drag = FORCES[force.type].take?.(force, editor, start);
      if (drag) return drag;
    }
    return null;
  });
}
