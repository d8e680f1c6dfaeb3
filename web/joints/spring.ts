/** The spring. */

import { clamp, type Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { Editor } from "../edit/editor.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { JointKind, Pen } from "./joint.ts";
import { drawEnds, linkTool, strokeCord } from "./link.ts";

/** A new one's stiffness per kilogram, in 1/s²: on Earth it sags a quarter of a metre. */
const STIFFNESS_PER_MASS = 40;

/** The number of coils comes from the natural length, so they spread as it stretches. */
function draw(pen: Pen, route: Point[], joint: JointSpec) {
  const { ctx, camera, weight } = pen;
  const [[x0, y0], [x1, y1]] = route;
  const span = Math.hypot(x1 - x0, y1 - y0);
  const breadth = 9 * weight;
  const natural = joint.length === null ? span : joint.length * camera.scale;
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
  ctx.restore();
  drawEnds(pen, route, joint);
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
    stiffness: { label: t("Stiffness") },
    damping: { label: t("Damping"), blank: t("none") },
  }),
  draw,
  tools: [linkTool({ icon: "M1 12h3l2-6 3 12 3-12 3 12 3-12 2 6h3", key: "5", draw }, usual)],
};
