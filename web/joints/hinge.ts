/** The hinge, with or without a motor. */

import { drawKnob } from "../canvas/draw.ts";
import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Pointer } from "../screen/tools.tsx";
import { toast } from "../ui/toast.tsx";
import type { Bodies, JointKind, Pen } from "./joint.ts";
import { endAt } from "./link.ts";

const HINT = t("Click a body to pin it, or click where two overlap to join them.");

/** Pixels from the pin to the motor's arrow, and the radians that it spans. */
const ARROW = { radius: 15, sweep: 4.2, head: 6 };

/** Which of two bodies is seen to turn on the other: a free one, a wheel, or the smaller. */
const byTurning = (a: Body, b: Body) =>
  Number(a.fixed) - Number(b.fixed) ||
  Number(b.outline.round) - Number(a.outline.round) ||
  a.outline.radius - b.outline.radius;

export const rotorOf = ({ a, b }: JointSpec, bodies: Bodies): Body | undefined =>
  [a, b].flatMap((id) => bodies.get(id ?? "") ?? []).sort(byTurning)[0];

/** @param sign 1 for counter-clockwise */
function drawTurn({ ctx, weight }: Pen, [x, y]: Point, sign: number) {
  const [radius, head] = [ARROW.radius * weight, ARROW.head * weight];
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(-sign, 1);
  ctx.beginPath();
  ctx.arc(0, 0, radius, -ARROW.sweep, 0);
  ctx.moveTo(radius - head, -head);
  ctx.lineTo(radius, 0);
  ctx.lineTo(radius + head / 2, -1.3 * head);
  for (const [color, width] of [
    [theme.colors.canvas, 6] as const,
    [theme.colors.ink, 2.5] as const,
  ]) {
    ctx.strokeStyle = color;
    ctx.lineWidth = width * weight;
    ctx.stroke();
  }
  ctx.restore();
}

/** The order in which the bodies were drawn plays no part. */
function pin(editor: Editor, pointer: Pointer) {
  const gap = (body: Body) => body.distanceTo(pointer.x, pointer.y);
  const [a, b] = [...editor.room.bodies.values()]
    .filter((body) => gap(body) <= pointer.slack)
    .sort((one, other) => gap(one) - gap(other) || byTurning(one, other))
    .slice(0, 2)
    .sort(byTurning);
  if (!a || a.fixed) return toast(HINT);
  const { anchor } = endAt(editor, a, pointer);
  const ends = { a: a.id, anchor_a: anchor, b: b?.id, anchor_b: b?.toLocal(a.toWorld(anchor)) };
  editor.add({ op: "add_joint", fields: { type: "hinge", ...ends } });
}

export const hingeJoint: JointKind = {
  name: t("Hinge"),
  fields: () => ({
    motor_speed: { label: t("Motor speed"), blank: t("no motor") },
    motor_torque: {
      label: t("Motor torque"),
      blank: ({ motor_speed }) => (motor_speed === null ? t("no brake") : t("from mass")),
    },
  }),
  route: (_, [pin]) => [pin],
  draw(pen, [pin], joint) {
    const { ctx, weight, bodies } = pen;
    const sign = Math.sign(joint.motor_speed ?? 0);
    if (sign) drawTurn(pen, pin, rotorOf(joint, bodies)?.id === joint.a ? sign : -sign);
    drawKnob(ctx, pin, 7 * weight, theme.colors.canvas);
    drawKnob(ctx, pin, 1.5 * weight, theme.colors.ink);
  },
  tool: {
    icon: "M4 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 16h.01M8 20h13v-5h-9M5 13.3 14 3l4 3.5-6.5 7.5",
    key: "6",
    hint: HINT,
    press: (editor) => ({ up: (pointer) => pin(editor, pointer) }),
  },
  reach: () => 0,
};
