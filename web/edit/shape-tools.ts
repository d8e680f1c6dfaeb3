/** The tools that draw a body. Each shape's file has its own. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel } from "../canvas/draw.ts";
import type { Point } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { BodySpec, Spawn } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { SHAPES } from "../shapes/index.ts";
import type { Shape, ShapeTool, Sketch } from "../shapes/shape.ts";
import { traceBody } from "../shapes/trace.ts";
import { toastError } from "../ui/toast.tsx";
import type { Editor } from "./editor.ts";
import { inPlainWords } from "./plain-words.ts";
import { pointsPress } from "./points-tool.ts";
import { seatNear } from "./seating.ts";

export function mountShapeTools(app: App, editor: Editor) {
  const { tools, room, connection } = app;

  /**
   * What is built belongs to the scene; what is spawned in play goes at a reset.
   * @returns whether it was made
   */
  function create(fields: Partial<BodySpec>, kind: string) {
    const named = kind === fields.shape ? fields : { ...fields, id: editor.idFor(kind) };
    const edit = { op: "add_body", fields: named } as const;
    if (tools.building || !room.can("spawn")) return editor.add(edit);
    return connection.request({ ...fields, type: "spawn" } as Spawn).then(Boolean, (error) => {
      toastError(inPlainWords(error, edit, room));
      return false;
    });
  }

  /** A free body that is put down at a track sits on it, where it was meant and not on the grid. */
  function seated(shape: Shape, sketch: Sketch, [dx, dy]: Point, slack: number): Sketch {
    const { fields } = sketch;
    const { position: [x, y] = [0, 0], angle = 0 } = fields;
    // A polygon's origin is not yet its centre.
    if (fields.fixed || fields.points || fields.vertices) return sketch;
    const seat = seatNear(
      room.bodies,
      { x: x + dx, y: y + dy, angle, outline: shape.outline(fields) },
      slack,
    );
    return { ...sketch, fields: { ...fields, ...seat } };
  }

  const dragPress =
    (shape: Shape, tool: ShapeTool) =>
    (start: Pointer): Drag => {
      const from = editor.snap(start);
      function sketchTo(pointer: Pointer) {
        const far = Math.hypot(pointer.x - start.x, pointer.y - start.y) > pointer.slack;
        const sketch = tool.sketch(editor, from, far ? editor.snap(pointer) : null);
        return seated(shape, sketch, [start.x - from[0], start.y - from[1]], pointer.slack);
      }
      let sketch = sketchTo(start);
      return {
        move(pointer) {
          sketch = sketchTo(pointer);
        },
        up: (pointer) => create(sketchTo(pointer).fields, tool.id),
        draw: (ctx, camera) => drawSketch(ctx, camera, shape, sketch),
      };
    };

  for (const shape of Object.values(SHAPES)) {
    for (const tool of shape.tools) {
      tools.add({
        ...tool,
        lessonTool: "spawn",
        cursor: "crosshair",
        available: () => room.can("edit") || (tool.group === "play" && room.can("spawn")),
        press:
          "sketch" in tool
            ? dragPress(shape, tool)
            : pointsPress(app, editor, [shape, tool], (fields) => create(fields, tool.id)),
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
