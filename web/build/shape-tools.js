/** Tools that draw a body: disc, box, ramp and wall. A click gives the usual size. */

import { ICONS } from "../core/icons.js";
import { clamp, formatQuantity, formatSize, toDegrees } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { traceBody } from "../view/bodies.js";
import { drawLabel } from "../view/draw.js";
import { roundTo } from "./editor.js";
import { BUILD_ICONS } from "./icons.js";

/** @typedef {import("../core/body.js").Point} Point */
/** @typedef {import("../screen/app.js").App} App */
/** @typedef {import("./editor.js").Editor} Editor */

/**
 * A body's scene fields and a caption, from a drag between two points; `to` is null for a click.
 * @typedef {(from: Point, to: Point | null) => {fields: Record<string, any>, caption: string}} Sketch
 */

/** @param {Point} from @param {Point} to @returns {Point} */
const between = (from, to) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];

/** @param {App} app @param {Editor} editor @returns {Record<string, Sketch>} */
function sketches({ connection, room, camera }, editor) {
  const limits = () => connection.last("welcome").limits;
  /** A pupil's shape stops growing where the server would refuse it. @param {number} size */
  const allowed = (size) =>
    room.can("edit") ? size : clamp(size, limits().pupil.size[0], limits().pupil.size[1]);
  /** @param {Point} from @param {Point} to @param {number} least */
  const spanned = (from, to, least) =>
    [0, 1].map((axis) => Math.max(least, editor.snapLength(Math.abs(to[axis] - from[axis]))));

  return {
    disc(position, to) {
      const dragged = to && editor.snapLength(Math.hypot(to[0] - position[0], to[1] - position[1]));
      const radius = dragged ? allowed(2 * dragged) / 2 : limits().spawn.radius;
      const caption = `radius ${formatQuantity(radius, "m")}`;
      return { fields: { shape: "disc", position, radius }, caption };
    },

    box(from, to) {
      const size = to ? spanned(from, to, 4 / camera.scale).map(allowed) : limits().spawn.size;
      const position = to ? between(from, to) : from;
      return { fields: { shape: "box", position, size }, caption: formatSize(size) };
    },

    wall(from, to) {
      const { fine, strong } = camera.grid;
      const size = to ? spanned(from, to, fine) : [fine, 3 * strong];
      const position = to ? between(from, to) : from;
      return { fields: { shape: "box", position, size, fixed: true }, caption: formatSize(size) };
    },

    // The drawn line is the ramp's upper surface.
    ramp(from, to) {
      const { fine: thickness, strong } = camera.grid;
      const [dx, dy] = to ? [to[0] - from[0], to[1] - from[1]] : [4 * strong, -2 * strong];
      const length = editor.snapLength(Math.hypot(dx, dy));
      const heading = editor.snapAngle(Math.atan2(dy, dx));
      const angle = heading - Math.PI * Math.round(heading / Math.PI);
      const position = [
        from[0] + (Math.cos(heading) * length + Math.sin(angle) * thickness) / 2,
        from[1] + (Math.sin(heading) * length - Math.cos(angle) * thickness) / 2,
      ].map((metres) => roundTo(metres, 1e-9));
      return {
        fields: { shape: "box", position, angle, size: [length, thickness], fixed: true },
        caption: `${formatQuantity(length, "m")} at ${formatQuantity(Math.abs(toDegrees(angle)), "°")}`,
      };
    },
  };
}

const TOOLS = /** @type {const} */ ([
  ["disc", "Disc", ICONS.disc, "d", "Click for a disc, or drag from its centre to size it."],
  ["box", "Box", ICONS.box, "b", "Click for a box, or drag from corner to corner."],
  ["ramp", "Ramp", BUILD_ICONS.ramp, "1", "Drag along the slope, from one end to the other."],
  ["wall", "Wall", BUILD_ICONS.wall, "2", "Drag from corner to corner. Walls never move."],
]);

/** @param {App} app @param {Editor} editor */
export function mountShapeTools(app, editor) {
  const { tools, room, connection } = app;
  const all = sketches(app, editor);

  /** What is built belongs to the scene; what is spawned in play goes at a reset. @param {Record<string, any>} fields */
  function create(fields) {
    if (tools.building || !room.can("spawn")) editor.add({ op: "add_body", fields });
    else connection.send({ type: "spawn", ...fields });
  }

  for (const [id, label, icon, key, hint] of TOOLS) {
    const free = id === "disc" || id === "box";
    tools.add({
      id,
      label,
      icon,
      key,
      hint,
      group: free ? "play" : "build",
      lessonTool: "spawn",
      cursor: "crosshair",
      available: () => room.can("edit") || (free && room.can("spawn")),
      press(start) {
        const from = editor.snap(start);
        /** @param {import("../screen/tools.js").Pointer} pointer */
        function sketchTo(pointer) {
          const far = Math.hypot(pointer.x - start.x, pointer.y - start.y) > pointer.slack;
          return all[id](from, far ? editor.snap(pointer) : null);
        }
        let sketch = sketchTo(start);
        return {
          move(pointer) {
            sketch = sketchTo(pointer);
          },
          up: (pointer) => create(sketchTo(pointer).fields),
          draw: (ctx, camera) => drawSketch(ctx, camera, sketch),
        };
      },
    });
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {App["camera"]} camera @param {ReturnType<Sketch>} sketch */
function drawSketch(ctx, camera, { fields, caption }) {
  const { shape, position, angle = 0, radius, size = [2 * radius, 2 * radius] } = fields;
  const [[x, y], [width, height]] = [position, size];
  traceBody(ctx, camera, { shape, x, y, angle, width, height });
  ctx.fillStyle = ctx.strokeStyle = theme.colors.focus;
  ctx.lineWidth = 2;
  ctx.stroke();
  ctx.globalAlpha = 0.2;
  ctx.fill();
  ctx.globalAlpha = 1;
  drawLabel(ctx, caption, camera.x(x), camera.y(y + height / 2) - 18);
}
