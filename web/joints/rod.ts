/** The rod. */

import { strokeLine } from "../canvas/draw.ts";
import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { JointSpec } from "../generated/protocol.ts";
import type { JointKind, Pen } from "./joint.ts";
import { drawEnds, linkTool, steadyLength, WINCH } from "./link.ts";

function draw(pen: Pen, [from, to]: Point[], joint: JointSpec) {
  strokeLine(pen.ctx, from, to, { color: theme.colors.ink, width: 6 * pen.weight });
  strokeLine(pen.ctx, from, to, { color: theme.colors.fixed, width: 2 * pen.weight });
  drawEnds(pen, [from, to], joint);
}

const icon = "M3 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M17 19a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6.5 6.5l11 11";

export const rodJoint: JointKind = {
  name: t("Rod"),
  fields: () => ({ length: { label: t("Length") }, schedule: WINCH }),
  draw,
  tools: [linkTool({ icon, key: "3", draw }, () => ({ type: "rod" }))],
  reach: steadyLength,
};
