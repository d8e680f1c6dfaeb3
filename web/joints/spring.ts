/** The spring: a coil, a launcher, a bungee or a crumple zone. */

import { strokeLine } from "../canvas/draw.ts";
import { clamp, distanceBetween, type Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { JointKind, Pen } from "./joint.ts";
import { drawEnds, linkTool, steadyLength, strokeCord, traceSpan, WINCH } from "./link.ts";

/** A new one's stiffness per kilogram, in 1/s²: on Earth it sags a quarter of a metre. */
const STIFFNESS_PER_MASS = 40;

/** From end b. The number of coils comes from the natural length, so they spread as it stretches. */
function drawCoil(pen: Pen, [x0, y0]: Point, [x1, y1]: Point, natural: number, pushes: boolean) {
  const { ctx, weight } = pen;
  const span = Math.min(Math.hypot(x1 - x0, y1 - y0), pushes ? natural : Infinity);
  const breadth = 9 * weight;
  const bends = 2 * clamp(Math.round(natural / (2 * breadth)), 4, 16);
  const lead = Math.min(span / 6, 2 * breadth);
  ctx.save();
  ctx.translate(x0, y0);
  ctx.rotate(Math.atan2(y1 - y0, x1 - x0));
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.lineTo(lead, 0);
  for (let bend = 0; bend < bends; bend++) {
    ctx.lineTo(lead + ((bend + 0.5) / bends) * (span - 2 * lead), bend % 2 ? breadth : -breadth);
  }
  ctx.lineTo(span - lead, 0);
  ctx.lineTo(span, 0);
  strokeCord(pen);
  if (pushes) {
    const style = { color: theme.colors.ink, width: 4.5 * weight };
    strokeLine(ctx, [span, -1.4 * breadth], [span, 1.4 * breadth], style);
  }
  ctx.restore();
}

/** A tube of folded paper, from end b. Its folds close up and bulge as it is crushed. */
function drawCrumpleZone({ ctx, weight }: Pen, [x0, y0]: Point, [x1, y1]: Point, natural: number) {
  const span = Math.min(Math.hypot(x1 - x0, y1 - y0), natural);
  const folds = 2 * clamp(Math.round(natural / (36 * weight)), 2, 12);
  const bulge = weight * (3 + 9 * (1 - span / natural));
  const crease = (fold: number, side: number): Point => [
    (fold / folds) * span,
    side * (18 * weight + (fold % 2) * bulge),
  ];
  ctx.save();
  ctx.translate(x0, y0);
  ctx.rotate(Math.atan2(y1 - y0, x1 - x0));
  const { ink, bodies } = theme.colors;
  Object.assign(ctx, { strokeStyle: ink, fillStyle: bodies[1], lineWidth: 1.2 * weight });
  for (let fold = 0; fold < folds; fold++) {
    ctx.beginPath();
    for (const side of [-1, 1]) ctx.lineTo(...crease(fold, side));
    for (const side of [1, -1]) ctx.lineTo(...crease(fold + 1, side));
    ctx.closePath();
    ctx.fill();
    ctx.stroke();
  }
  ctx.restore();
}

/** A striped cord, which hangs while it is slack. Its stripes spread as it stretches. */
function drawBungee({ ctx, weight }: Pen, from: Point, to: Point, natural: number) {
  const span = distanceBetween(from, to);
  ctx.beginPath();
  ctx.moveTo(...from);
  traceSpan(ctx, from, to, Math.max(0, natural - span - 1));
  Object.assign(ctx, { strokeStyle: theme.colors.ink, lineWidth: 6 * weight });
  ctx.stroke();
  ctx.setLineDash([5, 9].map((length) => length * weight * clamp(span / natural, 1, 4)));
  Object.assign(ctx, { strokeStyle: theme.colors.canvas, lineWidth: 2.5 * weight });
  ctx.stroke();
  ctx.setLineDash([]);
}

/** One that only pushes ends in a plate, which its body leaves behind. */
function draw(pen: Pen, [a, b]: Point[], joint: JointSpec) {
  const length = steadyLength(joint);
  const natural = length === null ? distanceBetween(a, b) : length * pen.camera.scale;
  if (joint.acts === "crush") return drawCrumpleZone(pen, b, a, natural);
  if (joint.acts === "pull") drawBungee(pen, b, a, natural);
  else drawCoil(pen, b, a, natural, joint.acts === "push");
  drawEnds(pen, joint.acts === "push" ? [b] : [a, b], joint);
}

/** It sags the same share of any scene at the everyday scale, and swings as fast at any other. */
function usual({ fields }: Body, { room: { scale, settings } }: Editor): Partial<JointSpec> {
  const perMass = (STIFFNESS_PER_MASS * scale.length) / settings.fit / scale.time ** 2;
  return { type: "spring", stiffness: Number((perMass * (fields.mass ?? 1)).toPrecision(1)) };
}

export const springJoint: JointKind = {
  name: t("Spring"),
  fields: () => ({
    length: { label: t("Natural length") },
    schedule: WINCH,
    stiffness: { label: t("Stiffness") },
    damping: { label: t("Damping"), blank: t("none") },
    acts: {
      label: t("It can"),
      names: {
        both: t("Push and pull"),
        push: t("Only push"),
        pull: t("Only pull"),
        crush: t("Be crushed"),
      },
    },
    yields_at: {
      label: t("Elastic limit"),
      blank: t("none"),
      when: ({ acts }) => acts !== "push",
      also: ({ yields_at }) => yields_at === null && { yield_stiffness: null },
    },
    yield_stiffness: {
      label: t("Stiffness beyond it"),
      blank: t("a tenth"),
      when: ({ yields_at }) => yields_at !== null,
    },
    lasting_stretch: {
      label: t("Lasting stretch"),
      blank: t("none"),
      when: ({ lasting_stretch }) => lasting_stretch !== null,
    },
  }),
  draw,
  tools: [linkTool({ icon: "M1 12h3l2-6 3 12 3-12 3 12 3-12 2 6h3", key: "5", draw }, usual)],
};
