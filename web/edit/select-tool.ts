/** The Select tool. Everyone can pick and pan with it; those who may edit also move things. */

import { drawKnob } from "../canvas/draw.ts";
import { distanceToLine } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { routeOf } from "../joints/index.ts";
import { METER_JOINT } from "../joints/joint.ts";
import { rotorOf } from "../joints/pin.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { traceBody } from "../shapes/trace.ts";
import type { Editor } from "./editor.ts";
import type { Handles } from "./handles.ts";
import { EDIT_ICONS } from "./icons.ts";
import { moveBodies } from "./moving.ts";
import type { Placer } from "./placer.ts";

export const TOUCH_SCREEN = matchMedia("(pointer: coarse)");
const HINTS = {
  looking: t("Click a body to select it. Drag the paper to pan."),
  editing: t("Drag a body to move it, or the paper to pan."),
  adding: t("Tap bodies to select them, or drag a box round them."),
  several: t("Shift selects several."),
};

export function mountSelectTool(app: App, editor: Editor, placer: Placer, handles: Handles) {
  const { tools, room, selection, view } = app;

  const adds = ({ shift }: Pointer) => shift || editor.selectsSeveral;

  /** @param pin a hinge under the pointer. A finger covers a whole wheel, so it takes a second tap. */
  function pressBody(body: Body, start: Pointer, pin?: string): Drag {
    const wasSelected = selection.has(body.id);
    if (!wasSelected) selection.set(adds(start) ? [...selection.bodies, body.id] : [body.id]);
    // The camera would chase the body, and the pointer would never catch up with it.
    const movable = room.can("edit") && app.camera.following === null;
    const drag = movable
      ? moveBodies(editor, placer, selection.bodies, body, start)
      : pan(app, start);
    return {
      ...drag,
      up(pointer) {
        if (movable) drag.up?.(pointer);
        if (pointer.dragged) return;
        if (adds(start)) return wasSelected && selection.toggle(body.id);
        if (pin && (wasSelected || !start.touch)) selection.setJoint(pin);
        else selection.set([body.id]);
      },
    };
  }

  tools.add({
    id: "select",
    label: t("Select"),
    icon: EDIT_ICONS.select,
    key: "v",
    group: "play",
    get hint() {
      if (!room.can("edit")) return HINTS.looking;
      if (editor.selectsSeveral) return HINTS.adding;
      return TOUCH_SCREEN.matches ? HINTS.editing : `${HINTS.editing} ${HINTS.several}`;
    },
    press(start) {
      const handleDrag = handles.press(start);
      if (handleDrag) return handleDrag;
      const body = room.bodyAt(start.x, start.y, start.slack);
      const joint = room.can("edit") && jointAt(room, start);
      const onFreeBody = body?.fixed === false && body.distanceTo(start.x, start.y) === 0;
      if (joint && routeOf(joint, room.bodies).length === 1) {
        // The wheel is meant, even where the chassis covers it.
        const rotor = rotorOf(joint, room.bodies);
        if (rotor) return pressBody(rotor, start, joint.id);
      }
      if (joint && !onFreeBody) {
        selection.setJoint(joint.id);
        return handles.press(start);
      }
      for (const take of tools.building && !onFreeBody ? editor.movables : []) {
        const drag = take(start);
        if (drag) return drag;
      }
      if (body) return pressBody(body, start);
      return adds(start) ? marquee(app, start) : pan(app, start);
    },
  });

  view.addLayer("selection", (ctx) => drawSelection(ctx, app));
}

function jointAt(room: Room, { x, y, slack }: Pointer) {
  return [...room.joints.values()].find(
    (joint) =>
      joint.id !== METER_JOINT && distanceToLine([x, y], routeOf(joint, room.bodies)) <= slack,
  );
}

function pan({ camera, selection }: App, start: Pointer): Drag {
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

/** Selects the bodies whose centres it takes in. */
function marquee({ room, selection }: App, start: Pointer): Drag {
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

function drawSelection(ctx: CanvasRenderingContext2D, { room, selection, camera }: App) {
  const color = theme.colors.focus;
  ctx.strokeStyle = color;
  ctx.lineWidth = 2.5;
  ctx.lineJoin = ctx.lineCap = "round";
  for (const body of selection.present) {
    traceBody(ctx, camera, body, 4);
    ctx.stroke();
  }
  const joint = room.joints.get(selection.joint ?? "");
  if (!joint) return;
  const route = routeOf(joint, room.bodies).map((point) => camera.toScreen(point));
  ctx.globalAlpha = 0.3;
  if (route.length === 1) return drawKnob(ctx, route[0], 14, color);
  ctx.beginPath();
  for (const point of route) ctx.lineTo(...point);
  ctx.lineWidth = 16;
  ctx.stroke();
}
