/** The hinge, with its motor, its spring and its stops. */

import { drawKnob } from "../canvas/draw.ts";
import { type Point, TURN } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { JointSpec } from "../generated/protocol.ts";
import { toast } from "../ui/toast.tsx";
import type { JointKind, Pen } from "./joint.ts";
import { pinAt, rotorOf, stopFields } from "./pin.ts";

const HINT = t("Click a body to pin it, or click where two overlap to join them.");

/** Pixels from the pin to the motor's arrow, and the radians that it spans. */
const ARROW = { radius: 15, sweep: 4.2, head: 6 };
const SPIRAL = { inner: 7, outer: 24, turns: 2.5, pieces: 80 };
const STOPS = { inner: 28, outer: 38 };

/** Stroke the path so that it shows on any body. */
function strokeWithHalo({ ctx, weight }: Pen, width: number) {
  for (const [color, extra] of [
    [theme.colors.canvas, 2.5] as const,
    [theme.colors.ink, 0] as const,
  ]) {
    ctx.strokeStyle = color;
    ctx.lineWidth = (width + extra) * weight;
    ctx.stroke();
  }
}

/** @param sign 1 for counter-clockwise */
function drawTurn(pen: Pen, sign: number) {
  const { ctx, weight } = pen;
  const [radius, head] = [ARROW.radius * weight, ARROW.head * weight];
  ctx.save();
  ctx.scale(-sign, 1);
  ctx.beginPath();
  ctx.arc(0, 0, radius, -ARROW.sweep, 0);
  ctx.moveTo(radius - head, -head);
  ctx.lineTo(radius, 0);
  ctx.lineTo(radius + head / 2, -1.3 * head);
  strokeWithHalo(pen, 2.5);
  ctx.restore();
}

const polar = (radius: number, angle: number): Point => [
  radius * Math.cos(angle),
  -radius * Math.sin(angle),
];

/** Its inner end stays with b and its outer end goes with a, so it is seen to wind up. */
function drawSpiral(pen: Pen, rest: number, twist: number) {
  const { inner, outer, turns, pieces } = SPIRAL;
  const wound = turns * TURN + TURN * Math.tanh(twist / TURN);
  pen.ctx.beginPath();
  for (let piece = 0; piece <= pieces; piece++) {
    const share = piece / pieces;
    const radius = (inner + share * (outer - inner)) * pen.weight;
    pen.ctx.lineTo(...polar(radius, rest + twist - (1 - share) * wound));
  }
  strokeWithHalo(pen, 1.8);
}

function drawStops(pen: Pen, [least, most]: number[]) {
  const { ctx, weight } = pen;
  ctx.beginPath();
  ctx.moveTo(...polar(STOPS.outer * weight, least));
  ctx.arc(0, 0, STOPS.inner * weight, -least, -most, true);
  ctx.lineTo(...polar(STOPS.outer * weight, most));
  strokeWithHalo(pen, 1.8);
}

function draw(pen: Pen, [pin]: Point[], joint: JointSpec) {
  const { ctx, weight, bodies } = pen;
  const [a, b] = [joint.a, joint.b].map((id) => bodies.get(id ?? "")?.angle ?? 0);
  const twist = a - b - (joint.rest_angle ?? a - b);
  const [x, y] = joint.anchor_a;
  // From the pin towards a's centre, as that lies at rest.
  const rest = a - twist + (x || y ? Math.atan2(-y, -x) : 0);
  const sign = Math.sign(joint.motor_speed ?? 0);
  ctx.save();
  ctx.translate(...pin);
  if (joint.range)
    drawStops(
      pen,
      joint.range.map((stop) => rest + stop),
    );
  // A hidden stiffness is null, but only a spring or stops give it an angle at rest.
  if (joint.stiffness ?? (typeof joint.rest_angle === "number" && !joint.range))
    drawSpiral(pen, rest, twist);
  if (sign) drawTurn(pen, rotorOf(joint, bodies)?.id === joint.a ? sign : -sign);
  ctx.restore();
  drawKnob(ctx, pin, 7 * weight, theme.colors.canvas);
  drawKnob(ctx, pin, 1.5 * weight, theme.colors.ink);
}

export const hingeJoint: JointKind = {
  name: t("Hinge"),
  fields: () => ({
    motor_speed: {
      label: t("Motor speed"),
      blank: t("no motor"),
      also: ({ motor_speed }) => motor_speed === null && { schedule: null },
    },
    schedule: { label: t("Has this speed"), when: ({ motor_speed }) => motor_speed !== null },
    motor_torque: {
      label: t("Motor torque"),
      blank: ({ motor_speed }) => (motor_speed === null ? t("no brake") : t("from mass")),
    },
    stiffness: {
      label: t("Torsion spring"),
      blank: t("none"),
      also: ({ stiffness, range }) => stiffness === null && !range && { rest_angle: null },
    },
    damping: { label: t("Damping"), blank: t("none") },
    ...stopFields(TURN / 4),
    rest_angle: { label: t("Angle at rest"), when: ({ rest_angle }) => rest_angle !== null },
  }),
  route: (_, [pin]) => [pin],
  draw,
  tools: [
    {
      icon: "M4 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 16h.01M8 20h13v-5h-9M5 13.3 14 3l4 3.5-6.5 7.5",
      key: "6",
      hint: HINT,
      mount: (editor) => () => ({
        up(pointer) {
          const ends = pinAt(editor, pointer);
          if (ends) editor.add({ op: "add_joint", fields: { type: "hinge", ...ends } });
          else toast(HINT);
        },
      }),
    },
  ],
  reach: () => 0,
};
