/** The rope. */

import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { JointKind, Pen } from "./joint.ts";
import { drawEnds, linkTool, strokeCord } from "./link.ts";

function draw(pen: Pen, route: Point[], joint: JointSpec) {
  const [[x0, y0], [x1, y1]] = route;
  const span = Math.hypot(x1 - x0, y1 - y0);
  // Rounding in frames must not make a taut rope tremble.
  const slack = Math.max(0, (joint.length ?? 0) * pen.camera.scale - span - 1);
  // A parabola with sag s is about 8s² / (3·span) longer than its span.
  const sag = Math.max(Math.sqrt((3 * span * slack) / 8), slack / 2);
  const [alongX, alongY] = span > 0 ? [(x1 - x0) / span, (y1 - y0) / span] : [1, 0];
  const side = alongX < 0 ? -2 * sag : 2 * sag;
  pen.ctx.beginPath();
  pen.ctx.moveTo(x0, y0);
  pen.ctx.quadraticCurveTo((x0 + x1) / 2 - alongY * side, (y0 + y1) / 2 + alongX * side, x1, y1);
  strokeCord(pen);
  drawEnds(pen, route, joint);
}

const icon =
  "M2 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M18 9a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4.5 8c2 14 12 14 15 3";

export const ropeJoint: JointKind = {
  name: t("Rope"),
  fields: { length: { label: t("Length") } },
  draw,
  tool: linkTool({ icon, key: "4", draw }, () => ({ type: "rope" })),
  reach: ({ length }) => length,
  slackens: true,
};
