/** A push: a force at a point of a body, a torque, or a rocket's thrust. */

import { niceStep, type Point, roundTo } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { Editor } from "../edit/editor.ts";
import type { ForceSpec } from "../generated/protocol.ts";
import { endAt } from "../joints/link.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toast } from "../ui/toast.tsx";
import type { ForceKind, ForceTool, Grip } from "./force.ts";
import {
  arrowOf,
  depthAlong,
  drawPush,
  newtonsFor,
  PUSH_SERIES,
  usualAcceleration,
} from "./push-picture.ts";
import { during } from "./schedule.ts";

const PUSH_HINT = t("Drag an arrow out of a body. Inspect then sets when it acts.");
const TORQUE_HINT = t("Click a body to turn it. Inspect then sets the torque, and when it acts.");
const ROCKET_HINT = t("Drag the thrust out of a body. It burns half of its mass in two seconds.");
/** In seconds of watching. */
const BURN = 2;

const twoDigits = (value: number) => Number(value.toPrecision(2));
const placeOf = ({ room: { settings, scale }, camera }: Editor) => ({ camera, settings, scale });

const usualForce = ({ settings, scale }: Room, { fields }: Body) =>
  niceStep(0.3 * (fields.mass ?? 1) * usualAcceleration(settings, scale));

/** The force of an arrow from a point of the body to the pointer, and a few words on it. */
function aimed(
  editor: Editor,
  body: Body,
  push: Partial<ForceSpec>,
  pointer: Pointer,
  newtons = (metres: number) => newtonsFor(metres, body, placeOf(editor)),
) {
  const tail = body.toWorld(push.point ?? [0, 0]);
  const [dx, dy] = [pointer.x - tail[0], pointer.y - tail[1]];
  const bearing = editor.snapAngle(Math.atan2(dy, dx));
  const inside = depthAlong(body, tail, [Math.cos(bearing), Math.sin(bearing)]);
  const size = twoDigits(newtons(Math.max(Math.hypot(dx, dy) - inside, pointer.slack)));
  const angle = bearing - (push.turns ? body.angle : 0);
  const force = [Math.cos(angle), Math.sin(angle)].map((part) => size * roundTo(part, 1e-14));
  const caption = t("{size} at {angle}", {
    size: editor.room.scale.format(size, "N"),
    angle: formatAngle(bearing),
  });
  return { fields: { force: force as Point }, caption };
}

/** @param fieldsFor the new push, for a drag from a body that has got to the pointer */
function tool(
  looks: Omit<ForceTool, "press">,
  fieldsFor: (editor: Editor, body: Body, start: Pointer, end: Pointer) => Partial<ForceSpec>,
): ForceTool {
  function press(editor: Editor, start: Pointer): Drag {
    const { room } = editor;
    const body = room.bodyAt(start.x, start.y, start.slack, ({ fixed }) => !fixed);
    if (!body) return { up: () => toast(looks.hint) };
    const pushTo = (end: Pointer): Partial<ForceSpec> => ({
      type: "push",
      body: body.id,
      ...fieldsFor(editor, body, start, end),
    });
    let push = pushTo(start);
    return {
      move(pointer) {
        push = pushTo(pointer);
      },
      up: (pointer) => editor.addForce(pushTo(pointer)),
      draw: (ctx) =>
        drawPush(ctx, push, { ...placeOf(editor), bodies: room.bodies, time: 0, captioned: true }),
    };
  }
  return { ...looks, press };
}

/** @param usual the force for a click */
function dragged(editor: Editor, body: Body, push: Partial<ForceSpec>, end: Pointer, usual: Point) {
  return { ...push, force: end.dragged ? aimed(editor, body, push, end).fields.force : usual };
}

function pointAt(editor: Editor, body: Body, pointer: Pointer) {
  const { anchor } = endAt(editor, body, pointer);
  return anchor.some(Boolean) ? anchor : null;
}

const TOOLS = [
  tool(
    { id: "push", label: t("Push"), icon: "M3 8h8v8H3zM7 12h14m-4-4 4 4-4 4", hint: PUSH_HINT },
    (editor, body, start, end) =>
      dragged(editor, body, { point: pointAt(editor, body, start) }, end, [
        usualForce(editor.room, body),
        0,
      ]),
  ),
  tool(
    {
      id: "torque",
      label: t("Twist"),
      icon: "M12 13h.01M4.5 10a8 8 0 1 1 0 6M4 5v5h5",
      hint: TORQUE_HINT,
    },
    ({ room }, { fields, outline }) => ({
      // It gains about 2 rad/s in a second of watching.
      torque: niceStep(((fields.mass ?? 1) * outline.radius ** 2) / room.scale.time ** 2),
    }),
  ),
  tool(
    {
      id: "rocket",
      label: t("Rocket"),
      icon: "M12 2q4 4 3 12H9q-1-8 3-12M9 11l-3 5h3m6-5 3 5h-3M12 17v5",
      hint: ROCKET_HINT,
    },
    (editor, body, _, end) => {
      const { room } = editor;
      const burn = BURN * room.scale.time;
      const mass_flow = twoDigits((body.fields.mass ?? 1) / 2 / burn);
      const engine = { turns: true, mass_flow, schedule: during([0, burn]) };
      const thrust = twoDigits(newtonsFor(room.settings.size[1] / 6, body, placeOf(editor)) * 1.2);
      return dragged(editor, body, engine, end, [0, thrust]);
    },
  ),
];

function grips(push: ForceSpec, editor: Editor): Grip[] {
  const body = editor.room.bodies.get(push.body ?? "");
  const arrow = body && !body.fixed && arrowOf(push, body, placeOf(editor));
  if (!arrow) return [];
  // In proportion to the arrow as it is drawn, which may have been cut short.
  const newtons = (metres: number) => (arrow.size * metres) / arrow.beyond;
  const tip: Grip = {
    at: arrow.tip,
    change: (pointer) => aimed(editor, body, push, pointer, newtons),
  };
  const tail: Grip = {
    at: arrow.tail,
    change(pointer) {
      const point = pointAt(editor, body, pointer);
      return { fields: { point }, caption: editor.room.scale.formatPoint(point ?? [0, 0]) };
    },
  };
  // Whoever takes hold of a body's centre means the body.
  return push.point?.some(Boolean) ? [tip, tail] : [tip];
}

export const pushForce: ForceKind = {
  name: t("Push"),
  series: PUSH_SERIES,
  conservative: false,
  fields: () => ({
    force: { label: t("Force") },
    torque: { label: t("Torque") },
    schedule: { label: t("When it acts") },
    point: { label: t("Acts at") },
    turns: { label: t("Turns with the body") },
    mass_flow: { label: t("Burns mass at") },
    label: { label: t("Name of its arrow"), blank: t("Push") },
  }),
  onBody: {
    label: t("Add a push"),
    fresh: (room, body) => ({ force: [usualForce(room, body), 0] }),
  },
  draw: drawPush,
  tools: TOOLS,
  grips,
};
