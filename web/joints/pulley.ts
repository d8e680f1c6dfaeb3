/** The tool that puts down a wheel with its axle. Until it is given a mass, it is an ideal one. */

import { drawLabel } from "../canvas/draw.ts";
import { distanceBetween, TURN } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import type { JointTool } from "./joint.ts";

/** Of the mass of the load that carries it: too little to show in three digits. */
const LIGHT = 1e-4;

function press(editor: Editor, start: Pointer): Drag {
  const { room } = editor;
  const position = editor.snap(start);
  const holder = room.bodyAt(start.x, start.y, start.slack);
  let radius = editor.snapLength(editor.usual.radius);
  function move({ x, y, slack }: Pointer) {
    if (Math.hypot(x - start.x, y - start.y) <= slack) return;
    radius = editor.snapLength(distanceBetween(position, [x, y]));
  }
  return {
    move,
    up(pointer) {
      move(pointer);
      const id = editor.idFor("pulley");
      const load = holder?.fixed === false && (holder.fields.mass ?? 1);
      const mount = load ? { mass: Number((LIGHT * load).toPrecision(1)) } : { fixed: true };
      const axle = { type: "hinge", a: id, b: holder?.id, anchor_b: holder?.toLocal(position) };
      editor.add(
        { op: "add_body", fields: { id, shape: "disc", radius, position, ...mount } },
        { op: "add_joint", fields: axle },
      );
    },
    draw(ctx, camera) {
      const [x, y] = camera.toScreen(position);
      Object.assign(ctx, { strokeStyle: theme.colors.focus, lineWidth: 2 });
      ctx.beginPath();
      ctx.arc(x, y, radius * camera.scale, 0, TURN);
      ctx.stroke();
      drawLabel(ctx, room.scale.format(radius, "m"), x, y - radius * camera.scale - 18);
    },
  };
}

export const pulleyTool: JointTool = {
  id: "pulley",
  label: t("Pulley"),
  icon: "M6 9a6 6 0 1 0 12 0A6 6 0 1 0 6 9M12 9h.01M6 9v12M18 9v7",
  hint: t("Click for a pulley, or drag out its radius. On a body, it goes along with that."),
  mount: (editor) => (start) => press(editor, start),
};
