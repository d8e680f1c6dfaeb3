/** The tools that draw a body. Each shape's file has its own. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel } from "../canvas/draw.ts";
import { theme } from "../core/theme.ts";
import type { Spawn } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import type { Pointer } from "../screen/tools.tsx";
import { SHAPES } from "../shapes/index.ts";
import type { Shape, Sketch } from "../shapes/shape.ts";
import { traceBody } from "../shapes/trace.ts";
import { toastError } from "../ui/toast.tsx";
import type { Editor } from "./editor.ts";
import { inPlainWords } from "./plain-words.ts";

export function mountShapeTools({ tools, room, connection }: App, editor: Editor) {
  /** The server names a body by its shape. The last one may not have been described yet. */
  let lastId = "";
  function idFor(kind: string) {
    let number = 1;
    while (room.bodies.has(`${kind}-${number}`) || `${kind}-${number}` === lastId) number++;
    lastId = `${kind}-${number}`;
    return lastId;
  }

  /** What is built belongs to the scene; what is spawned in play goes at a reset. */
  function create({ fields }: Sketch, kind: string) {
    const named = kind === fields.shape ? fields : { ...fields, id: idFor(kind) };
    const edit = { op: "add_body", fields: named } as const;
    if (tools.building || !room.can("spawn")) return editor.add(edit);
    connection
      .request({ ...fields, type: "spawn" } as Spawn)
      .catch((error) => toastError(inPlainWords(error, edit, room)));
  }

  for (const shape of Object.values(SHAPES)) {
    for (const tool of shape.tools) {
      tools.add({
        ...tool,
        lessonTool: "spawn",
        cursor: "crosshair",
        available: () => room.can("edit") || (tool.group === "play" && room.can("spawn")),
        press(start) {
          const from = editor.snap(start);
          function sketchTo(pointer: Pointer) {
            const far = Math.hypot(pointer.x - start.x, pointer.y - start.y) > pointer.slack;
            return tool.sketch(editor, from, far ? editor.snap(pointer) : null);
          }
          let sketch = sketchTo(start);
          return {
            move(pointer) {
              sketch = sketchTo(pointer);
            },
            up: (pointer) => create(sketchTo(pointer), tool.id),
            draw: (ctx, camera) => drawSketch(ctx, camera, shape, sketch),
          };
        },
      });
    }
  }
}

function drawSketch(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  shape: Shape,
  { fields, caption }: Sketch,
) {
  const { position: [x, y] = [0, 0], angle = 0 } = fields;
  const outline = shape.outline(fields);
  traceBody(ctx, camera, { outline, x, y, angle });
  ctx.fillStyle = ctx.strokeStyle = theme.colors.focus;
  ctx.lineWidth = 2;
  ctx.stroke();
  ctx.globalAlpha = 0.2;
  ctx.fill();
  ctx.globalAlpha = 1;
  drawLabel(ctx, caption, camera.x(x), camera.y(y + outline.height / 2) - 18);
}
