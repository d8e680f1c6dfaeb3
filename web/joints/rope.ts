/** The rope, with the eyes and wheels that it passes. */

import { drawKnob } from "../canvas/draw.ts";
import { clamp, distanceBetween, type Point, TURN, toRadians } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Look } from "../edit/property-form.tsx";
import type { JointSpec, Stop } from "../generated/protocol.ts";
import type { Bodies, JointKind, Pen } from "./joint.ts";
import { drawEnds, linkTool, strokeCord } from "./link.ts";

/** A wheel is wrapped in straight pieces of this angle, which miss its rim by 0.1%. */
const PIECE = toRadians(5);
/** Rounding in frames must not send a rope that just touches a wheel all the way round it. */
const GRAZING = toRadians(3);

/** What a rope passes: a circle whose radius is positive counter-clockwise, and 0 for a point. */
interface Circle {
  centre: Point;
  radius: number;
}

function circleOf({ point, body, wheel, turn }: Stop, bodies: Bodies): Circle | undefined {
  const holder = bodies.get(wheel ?? body ?? "");
  if (!wheel && !body) return { centre: point as Point, radius: 0 };
  const radius = wheel ? (turn === "clockwise" ? -1 : 1) * (holder?.outline.radius ?? 0) : 0;
  return holder && { centre: holder.toWorld(point ?? [0, 0]), radius };
}

/** The direction of the tangent from one circle to the next. */
function heading(from: Circle, to: Circle) {
  const [dx, dy] = [to.centre[0] - from.centre[0], to.centre[1] - from.centre[1]];
  const share = (to.radius - from.radius) / Math.hypot(dx, dy) || 0;
  return Math.atan2(dy, dx) - Math.asin(clamp(share, -1, 1));
}

function route({ via }: JointSpec, ends: [Point, Point], bodies: Bodies) {
  const [a, b] = ends.map((centre) => ({ centre, radius: 0 }));
  const stops = [a, ...(via ?? []).map((stop) => circleOf(stop, bodies)), b];
  // A phone is not told of every body.
  if (!stops.every((stop) => stop !== undefined)) return [];
  return stops.flatMap((stop, index): Point[] => {
    const { centre, radius } = stop;
    if (radius === 0) return [centre];
    const arriving = heading(stops[index - 1], stop);
    const turn = Math.sign(radius) * (heading(stop, stops[index + 1]) - arriving) + GRAZING;
    const wrap = Math.sign(radius) * (turn - TURN * Math.floor(turn / TURN) - GRAZING);
    const pieces = Math.ceil(Math.abs(wrap) / PIECE) || 1;
    return Array.from({ length: pieces + 1 }, (_, piece) => {
      const angle = arriving + (wrap * piece) / pieces;
      return [centre[0] + radius * Math.sin(angle), centre[1] - radius * Math.cos(angle)];
    });
  });
}

/** Whatever is slack hangs in its longest span. */
function draw(pen: Pen, line: Point[], joint: JointSpec) {
  const { ctx, camera, bodies, weight } = pen;
  const spans = line.slice(1).map((to, index) => distanceBetween(line[index], to));
  const longest = Math.max(...spans);
  // Rounding in frames must not make a taut rope tremble.
  const slack = Math.max(
    0,
    (joint.length ?? 0) * camera.scale - spans.reduce((sum, span) => sum + span) - 1,
  );
  ctx.beginPath();
  ctx.moveTo(...line[0]);
  for (const index of spans.keys()) {
    traceSpan(ctx, line[index], line[index + 1], index === spans.indexOf(longest) ? slack : 0);
  }
  strokeCord(pen);
  for (const stop of joint.via ?? []) {
    const eye = !stop.wheel && circleOf(stop, bodies);
    if (eye) drawKnob(ctx, camera.toScreen(eye.centre), 4.5 * weight, theme.colors.fixed);
  }
  drawEnds(pen, line, joint);
}

function traceSpan(ctx: CanvasRenderingContext2D, [x0, y0]: Point, [x1, y1]: Point, slack: number) {
  const span = Math.hypot(x1 - x0, y1 - y0);
  // A parabola with sag s is about 8s² / (3·span) longer than its span.
  const sag = Math.max(Math.sqrt((3 * span * slack) / 8), slack / 2);
  const [alongX, alongY] = span > 0 ? [(x1 - x0) / span, (y1 - y0) / span] : [1, 0];
  const side = alongX < 0 ? -2 * sag : 2 * sag;
  ctx.quadraticCurveTo((x0 + x1) / 2 - alongY * side, (y0 + y1) / 2 + alongX * side, x1, y1);
}

function stopFields({ wheel }: Stop, index: number): [string, Look<JointSpec>] {
  const number = index + 1;
  const names = { clockwise: t("Clockwise"), counterclockwise: t("Counter-clockwise") };
  return wheel
    ? [`via.${index}.turn`, { label: t("Round wheel {number}", { number }), names }]
    : [`via.${index}.point`, { label: t("Eye {number}", { number }) }];
}

const icon =
  "M2 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M18 9a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4.5 8c2 14 12 14 15 3";

export const ropeJoint: JointKind = {
  name: t("Rope"),
  fields: ({ via }) => ({
    length: { label: t("Length") },
    ...Object.fromEntries(via?.map(stopFields) ?? []),
  }),
  route,
  draw,
  tools: [linkTool({ icon, key: "4", draw }, () => ({ type: "rope" }))],
  reach: ({ length, via }) => (via?.length ? null : length),
  slackens: true,
};
