/** The Select tool. Everyone can pick and pan with it; those who may edit also move things. */

import { clamp } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { traceBody } from "../view/bodies.js";
import { drawKnob, strokeLine } from "../view/draw.js";
import { BUILD_ICONS } from "./icons.js";
import { moveBodies } from "./moving.js";

/** @typedef {import("../screen/app.js").App} App */
/** @typedef {import("../screen/tools.js").Pointer} Pointer */
/** @typedef {import("../screen/tools.js").Drag} Drag */

const TOUCH_SCREEN = matchMedia("(pointer: coarse)");
const HINTS = {
  looking: "Click a body to select it. Drag the paper to pan.",
  editing: "Drag a body to move it, or the paper to pan.",
  several: "Shift selects several.",
};

/** @param {App} app @param {import("./editor.js").Editor} editor @param {import("./handles.js").Handles} handles */
export function mountSelectTool(app, editor, handles) {
  const { tools, room, selection, view } = app;

  /** @param {import("../core/body.js").Body} body @param {Pointer} start @returns {Drag} */
  function pressBody(body, start) {
    const wasSelected = selection.has(body.id);
    if (!wasSelected) selection.set(start.shift ? [...selection.bodies, body.id] : [body.id]);
    // The camera would chase the body, and the pointer would never catch up with it.
    const movable = room.can("edit") && app.camera.following === null;
    const drag = movable
      ? moveBodies(room, editor, selection.present, body, start)
      : pan(app, start);
    return {
      ...drag,
      up(pointer) {
        if (movable) drag.up?.(pointer);
        if (pointer.dragged) return;
        if (!start.shift) selection.set([body.id]);
        else if (wasSelected) selection.toggle(body.id);
      },
    };
  }

  tools.add({
    id: "select",
    label: "Select",
    icon: BUILD_ICONS.select,
    key: "v",
    group: "play",
    get hint() {
      if (!room.can("edit")) return HINTS.looking;
      return TOUCH_SCREEN.matches ? HINTS.editing : `${HINTS.editing} ${HINTS.several}`;
    },
    press(start) {
      const handleDrag = handles.press(start);
      if (handleDrag) return handleDrag;
      const body = room.bodyAt(start.x, start.y, start.slack);
      const joint = room.can("edit") && jointAt(room, start);
      const onFreeBody = body?.fixed === false && body.distanceTo(start.x, start.y) === 0;
      if (joint && (joint.type === "hinge" || !onFreeBody)) {
        selection.setJoint(joint.id);
        return handles.press(start);
      }
      if (body) return pressBody(body, start);
      return start.shift ? marquee(app, start) : pan(app, start);
    },
  });

  view.addLayer("selection", (ctx) => drawSelection(ctx, app));
}

/** @param {import("../core/room.js").Room} room @param {Pointer} pointer */
function jointAt(room, { x, y, slack }) {
  return [...room.joints.values()].find((joint) => {
    const ends = room.endsOf(joint);
    if (!ends) return false;
    const [[x0, y0], [x1, y1]] = ends;
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0;
    const share = clamp(along, 0, 1);
    return Math.hypot(x0 + share * dx - x, y0 + share * dy - y) <= slack;
  });
}

/** @param {App} app @param {Pointer} start @returns {Drag} */
function pan({ camera, selection }, start) {
  let last = start;
  return {
    move(pointer) {
      if (!pointer.dragged) return;
      camera.panBy(pointer.px - last.px, pointer.py - last.py);
      last = pointer;
    },
    up: ({ dragged }) => dragged || selection.clear(),
  };
}

/** Selects the bodies whose centres it takes in. @param {App} app @param {Pointer} start @returns {Drag} */
function marquee({ room, selection }, start) {
  let end = start;
  return {
    move(pointer) {
      end = pointer;
    },
    up() {
      const inside = [...room.bodies.values()].filter(
        ({ x, y }) => (x - start.x) * (x - end.x) <= 0 && (y - start.y) * (y - end.y) <= 0,
      );
      selection.set([...new Set([...selection.bodies, ...inside.map(({ id }) => id)])]);
    },
    draw(ctx) {
      ctx.strokeStyle = theme.colors.focus;
      ctx.lineWidth = 2;
      ctx.setLineDash([6, 4]);
      ctx.strokeRect(start.px, start.py, end.px - start.px, end.py - start.py);
    },
  };
}

/** @param {CanvasRenderingContext2D} ctx @param {App} app */
function drawSelection(ctx, { room, selection, camera }) {
  const color = theme.colors.focus;
  ctx.strokeStyle = color;
  ctx.lineWidth = 2.5;
  ctx.lineJoin = ctx.lineCap = "round";
  for (const body of selection.present) {
    traceBody(ctx, camera, body, 4);
    ctx.stroke();
  }
  const joint = room.joints.get(selection.joint ?? "");
  const ends = joint && room.endsOf(joint)?.map((end) => camera.toScreen(end));
  if (!ends) return;
  ctx.globalAlpha = 0.3;
  if (joint.type === "hinge") drawKnob(ctx, ends[0], 14, color);
  else strokeLine(ctx, ends[0], ends[1], { color, width: 16 });
}
