/** The slider: a collar on a rail. */

import { drawLabel, strokeLine } from "../canvas/draw.ts";
import { type Point, roundTo, toLocal, toWorld } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t, tAs } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toast } from "../ui/toast.tsx";
import { type Bodies, endsOf, type Grip, type JointKind, type Pen } from "./joint.ts";
import { penFor } from "./link.ts";
import { pinAt, stopFields } from "./pin.ts";

const HINT = t("Drag from a body, the way that it shall slide.");
/** A rail without stops is drawn this many of its body's radii each way, or as far as that goes. */
const RAIL = 5;
/** Pixels, each way from its middle. */
const COLLAR = { along: 11, across: 6 };

/** A frame along the rail, whose origin is the place from which the stops count. */
function railOf({ b, anchor_b, axis, rest_offset }: JointSpec, ends: Point[], bodies: Bodies) {
  // A gallery's scene has no defaults filled in.
  const [x, y] = ends[anchor_b ? 1 : 0];
  const [dx, dy] = axis ?? [1, 0];
  const angle = Math.atan2(dy, dx) + (bodies.get(b ?? "")?.angle ?? 0);
  const [startX, startY] = toWorld({ x, y, angle }, [rest_offset ?? 0, 0]);
  return { x: startX, y: startY, angle };
}

function route(joint: JointSpec, [carriage, origin]: [Point, Point], bodies: Bodies) {
  const rail = railOf(joint, [carriage, origin], bodies);
  const [travel] = toLocal(rail, carriage);
  const radius = bodies.get(joint.a)?.outline.radius ?? 0;
  const reach = bodies.get(joint.b ?? "")?.outline.radius ?? RAIL * radius;
  const ends = joint.range ?? [
    Math.min(-reach, travel - 2 * radius),
    Math.max(reach, travel + 2 * radius),
  ];
  return ends.map((along) => toWorld(rail, [along, 0]));
}

function draw(pen: Pen, [from, to]: Point[], joint: JointSpec) {
  const { ctx, camera, bodies, weight } = pen;
  const [carriage, origin] = endsOf(joint, bodies) as [Point, Point];
  const [x, y] = camera.toScreen(carriage);
  const frame = { x, y, angle: -railOf(joint, [carriage, origin], bodies).angle };
  const [along, across] = [COLLAR.along * weight, COLLAR.across * weight];
  const ends = [toLocal(frame, from)[0] - along, toLocal(frame, to)[0] + along];
  const { ink, canvas, fixed } = theme.colors;
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(frame.angle);
  strokeLine(ctx, [ends[0], 0], [ends[1], 0], { color: ink, width: 5 * weight });
  strokeLine(ctx, [ends[0], 0], [ends[1], 0], { color: fixed, width: 2 * weight });
  for (const end of joint.range ? ends : []) {
    strokeLine(ctx, [end, -1.6 * across], [end, 1.6 * across], { color: ink, width: 4 * weight });
  }
  Object.assign(ctx, { fillStyle: canvas, strokeStyle: ink, lineWidth: 2 * weight });
  ctx.fillRect(-along, -across, 2 * along, 2 * across);
  ctx.strokeRect(-along, -across, 2 * along, 2 * across);
  ctx.restore();
}

/** The axis, in b's frame, that points from a place towards the pointer. */
function aimed(editor: Editor, b: string | null | undefined, [x, y]: Point, to: Pointer) {
  const angle = editor.snapAngle(Math.atan2(to.y - y, to.x - x));
  const own = angle - (editor.room.bodies.get(b ?? "")?.angle ?? 0);
  const axis = [Math.cos(own), Math.sin(own)].map((part) => roundTo(part, 1e-12)) as Point;
  return { axis, caption: formatAngle(angle) };
}

/** The ends of the rail move its stops, or turn it if it has none. */
function grips(joint: JointSpec, editor: Editor): Grip[] {
  const { bodies, scale } = editor.room;
  const ends = endsOf(joint, bodies);
  const { range } = joint;
  if (!ends) return [];
  return route(joint, ends, bodies).map((at, index) => ({
    at,
    change(pointer) {
      if (!range) {
        const { axis, caption } = aimed(editor, joint.b, ends[0], pointer);
        return { fields: { axis }, caption };
      }
      const [along] = toLocal(railOf(joint, ends, bodies), [pointer.x, pointer.y]);
      const stop = (index ? Math.max : Math.min)(roundTo(along, editor.step), 0);
      const fields = { range: (index ? [range[0], stop] : [stop, range[1]]) as Point };
      return { fields, caption: scale.format(stop, "m") };
    },
  }));
}

/** A tap makes it level. */
function press(editor: Editor, start: Pointer): Drag {
  const { bodies } = editor.room;
  const pin = pinAt(editor, start);
  if (!pin) return { up: () => toast(HINT) };
  const place = bodies.get(pin.a)?.toWorld(pin.anchor_a) as Point;
  let aim = { axis: [1, 0] as Point, caption: "" };
  const move = (pointer: Pointer) => {
    if (pointer.dragged) aim = aimed(editor, pin.b, place, pointer);
  };
  const fields = () => ({ type: "slider", ...pin, axis: aim.axis });
  return {
    move,
    up(pointer) {
      move(pointer);
      editor.add({ op: "add_joint", fields: fields() });
    },
    draw(ctx, camera) {
      const joint = fields() as JointSpec;
      const rail = route(joint, [place, place], bodies).map((point) => camera.toScreen(point));
      draw(penFor(ctx, camera, bodies), rail, joint);
      drawLabel(ctx, aim.caption, rail[1][0], rail[1][1] - 18);
    },
  };
}

export const sliderJoint: JointKind = {
  name: tAs("joint", "Slider"),
  fields: () => ({ axis: { label: t("Rail") }, ...stopFields(1) }),
  route,
  draw,
  grips,
  tools: [
    {
      icon: "M2 12h6M16 12h6M8 8h8v8H8zM2 8v8M22 8v8",
      hint: HINT,
      mount: (editor) => (start) => press(editor, start),
    },
  ],
};
