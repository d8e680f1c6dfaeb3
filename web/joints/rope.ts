/** The rope, with its spool, and the eyes and wheels that it passes. */

import { drawKnob } from "../canvas/draw.ts";
import { clamp, distanceBetween, type Point, TURN, toRadians } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { Look } from "../edit/property-form.tsx";
import type { JointSpec, Stop } from "../generated/protocol.ts";
import type { Bodies, Grip, JointKind, Pen } from "./joint.ts";
import {
  drawEnds,
  endGrips,
  pointGrip,
  steadyLength,
  strokeCord,
  traceSpan,
  WINCH,
} from "./link.ts";
import { pulleyTool } from "./pulley.ts";
import { threading } from "./threading.ts";

/** A wheel is wrapped in straight pieces of this angle, which miss its rim by 0.1%. */
const PIECE = toRadians(5);
/** Rounding in frames must not send a rope that just touches a wheel all the way round it. */
const GRAZING = toRadians(3);
const TURNS = { clockwise: t("Clockwise"), counterclockwise: t("Counter-clockwise") };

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

/** Where a rope with this heading touches a circle. */
const touching = ({ centre: [x, y], radius }: Circle, angle: number): Point => [
  x + radius * Math.sin(angle),
  y - radius * Math.cos(angle),
];

function route({ via, spool_a }: JointSpec, ends: [Point, Point], bodies: Bodies) {
  const [a, b] = ends.map((centre, index) => ({ centre, radius: index ? 0 : (spool_a ?? 0) }));
  const stops = [a, ...(via ?? []).map((stop) => circleOf(stop, bodies)), b];
  // A phone is not told of every body.
  if (!stops.every((stop) => stop !== undefined)) return [];
  return stops.flatMap((stop, index): Point[] => {
    const { centre, radius } = stop;
    if (radius === 0) return [centre];
    if (index === 0) return [touching(stop, heading(stop, stops[1]))];
    const arriving = heading(stops[index - 1], stop);
    const turn = Math.sign(radius) * (heading(stop, stops[index + 1]) - arriving) + GRAZING;
    const wrap = Math.sign(radius) * (turn - TURN * Math.floor(turn / TURN) - GRAZING);
    const pieces = Math.ceil(Math.abs(wrap) / PIECE) || 1;
    return Array.from({ length: pieces + 1 }, (_, piece) =>
      touching(stop, arriving + (wrap * piece) / pieces),
    );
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
    (steadyLength(joint) ?? 0) * camera.scale - spans.reduce((sum, span) => sum + span) - 1,
  );
  ctx.beginPath();
  const spool = joint.spool_a && bodies.get(joint.a)?.toWorld(joint.anchor_a);
  if (spool)
    ctx.arc(...camera.toScreen(spool), Math.abs(joint.spool_a ?? 0) * camera.scale, 0, TURN);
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

function stopFields({ wheel }: Stop, index: number): [string, Look<JointSpec>] {
  const number = index + 1;
  return wheel
    ? [`via.${index}.turn`, { label: t("Round wheel {number}", { number }), names: TURNS }]
    : [`via.${index}.point`, { label: t("Eye {number}", { number }) }];
}

function spoolField(radius: number): Look<JointSpec> {
  const options: [number, string][] = [
    [-radius, TURNS.clockwise],
    [radius, TURNS.counterclockwise],
  ];
  return {
    label: t("Spool radius"),
    blank: t("no spool"),
    presets: radius ? { label: t("Unwinding turns it"), options } : undefined,
    when: ({ schedule }) => !schedule,
  };
}

function grips(joint: JointSpec, editor: Editor): Grip[] {
  const via = joint.via ?? [];
  const eyes = via.flatMap((stop) => {
    const eye = !stop.wheel && circleOf(stop, editor.room.bodies);
    if (!eye) return [];
    return pointGrip(editor, stop.body, eye.centre, (point) => ({
      via: via.map((other) => (other === stop ? { ...stop, point } : other)),
    }));
  });
  return [...endGrips(joint, editor), ...eyes];
}

const HINTS = {
  rope: t("Drag from end to end, or click its bodies, wheels and eyes in turn."),
  spool: t(
    "Start on a disc, where the rope is wound. Drag to its end, or click each stop in turn.",
  ),
};

export const ropeJoint: JointKind = {
  name: t("Rope"),
  fields: ({ via, spool_a }) => ({
    length: { label: spool_a ? t("Unwound length") : t("Length") },
    schedule: WINCH,
    spool_a: spoolField(Math.abs(spool_a ?? 0)),
    ...Object.fromEntries(via?.map(stopFields) ?? []),
  }),
  route,
  draw,
  grips,
  tools: [
    {
      icon: "M2 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M18 9a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4.5 8c2 14 12 14 15 3",
      key: "4",
      hint: HINTS.rope,
      mount: threading({ route, draw }, HINTS.rope, false),
    },
    pulleyTool,
    {
      id: "spool",
      label: t("Spool"),
      icon: "M4 15a7 7 0 1 0 14 0 7 7 0 1 0-14 0M8 15a3 3 0 1 0 6 0 3 3 0 1 0-6 0M14 15V2",
      hint: HINTS.spool,
      mount: threading({ route, draw }, HINTS.spool, true),
    },
  ],
  reach: (joint) => (joint.via?.length ? null : steadyLength(joint)),
  slackens: true,
};
