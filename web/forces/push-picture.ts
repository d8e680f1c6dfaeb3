/** How a push is drawn: an arrow from its point, a curved one for its torque, and a rocket's flame. */

import { drawArrow, drawKnob, drawLabel, labelFont } from "../canvas/draw.ts";
import { clamp, type Point, toWorld } from "../core/math.ts";
import type { Scale } from "../core/scale.ts";
import { ofLesson, t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { ForceSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Setting } from "./force.ts";
import { factorAt, whenItActs } from "./schedule.ts";

export const PUSH_SERIES = 1;
/** An arrow as long as this share of the scene's height gives its body `usualAcceleration`. */
const UNIT_SHARE = 1 / 6;
/** Pixels beyond the body's outline. */
const LEAST_LENGTH = 24;
const TORQUE_GAP = 14;
/** Of the view's shorter side. */
const MOST_LENGTH = 0.45;
const IDLE_ALPHA = 0.45;

type Place = Pick<Setting, "camera" | "settings" | "scale">;

/** About that of a fall on Earth, as it looks on the screen. */
export const usualAcceleration = ({ size }: Setting["settings"], { time }: Scale) =>
  size[1] / time ** 2;

/** Its tail and its way in the world, and its length in metres. Null without a force. */
export function arrowOf(push: Partial<ForceSpec>, body: Body, { camera, settings, scale }: Place) {
  const [x, y] = toWorld({ x: 0, y: 0, angle: push.turns ? body.angle : 0 }, push.force ?? [0, 0]);
  const size = Math.hypot(x, y);
  if (!size) return null;
  const tail = body.toWorld(push.point ?? [0, 0]);
  const way: Point = [x / size, y / size];
  // A phone is not told masses, and nor is a pupil a hidden one.
  const units = size / ((body.fields.mass ?? NaN) * usualAcceleration(settings, scale)) || 1;
  const inside = depthAlong(body, tail, way);
  const most = (MOST_LENGTH * Math.min(camera.width, camera.height)) / camera.scale;
  const beyond = clamp(units * UNIT_SHARE * settings.size[1], LEAST_LENGTH / camera.scale, most);
  const length = inside + beyond;
  const tip: Point = [tail[0] + way[0] * length, tail[1] + way[1] * length];
  return { tail, way, tip, size, inside, beyond };
}

/** The newtons of an arrow that reaches so many metres beyond its body. */
export const newtonsFor = (metres: number, body: Body, { settings, scale }: Place) =>
  (metres / (UNIT_SHARE * settings.size[1])) *
  (body.fields.mass ?? 1) *
  usualAcceleration(settings, scale);

/** How far a line from a point of the body runs within it. */
export function depthAlong(body: Body, [x, y]: Point, way: Point) {
  let [inside, outside] = [0, 2 * body.outline.radius];
  for (let halving = 0; halving < 10; halving++) {
    const middle = (inside + outside) / 2;
    if (body.distanceTo(x + way[0] * middle, y + way[1] * middle) > 0) outside = middle;
    else inside = middle;
  }
  return inside;
}

export function drawPush(
  ctx: CanvasRenderingContext2D,
  push: Partial<ForceSpec>,
  setting: Setting,
) {
  const { camera, scale, captioned } = setting;
  const body = setting.bodies.get(push.body ?? "");
  if (!body?.placed || body.fixed) return;
  const factor = factorAt(push.schedule ?? null, setting.time);
  const color = theme.colors.series[PUSH_SERIES];
  const caption = (size: number, unit: string) => {
    const value = scale.format(size, unit);
    const named = push.label ? t("{name}: {value}", { name: ofLesson(push.label), value }) : value;
    return [named, whenItActs(push.schedule ?? null, scale)].filter(Boolean).join(", ");
  };

  if (push.torque) {
    const [x, y] = camera.toScreen([body.x, body.y]);
    const { width, height } = body.outline;
    const radius = (Math.min(width, height) * camera.scale) / 2 + TORQUE_GAP;
    ctx.globalAlpha = factor ? 1 : IDLE_ALPHA;
    drawTurn(ctx, [x, y], radius, Math.sign(push.torque * (factor || 1)), color);
    ctx.globalAlpha = 1;
    const text = caption(Math.abs(push.torque), "N·m");
    if (captioned) drawLabel(ctx, text, x, y - radius - 12, { color, size: 13 });
  }

  const arrow = arrowOf(push, body, setting);
  if (!arrow) return;
  const { way, inside, beyond } = arrow;
  const [tail, tip] = [arrow.tail, arrow.tip].map((point) => camera.toScreen(point));
  if (push.mass_flow && factor > 0) drawFlame(ctx, body, arrow.tail, way, factor, setting);
  if (factor && setting.diagrammed?.has(body.id)) return;
  // In a small picture, a halo would cut the body in two.
  const style = captioned ? { color, width: 4 } : { color, width: 2, outline: "transparent" };
  if (factor !== 1) {
    ctx.globalAlpha = IDLE_ALPHA;
    drawArrow(ctx, ...tail, ...tip, { ...style, dashed: true });
    ctx.globalAlpha = 1;
  }
  const length = (inside + beyond) * camera.scale * clamp(factor, -2, 2);
  drawArrow(ctx, ...tail, tail[0] + way[0] * length, tail[1] - way[1] * length, style);
  if (!captioned) return;
  drawKnob(ctx, tail, 3, color);
  const upright = Math.abs(way[0]) < 0.5;
  const text = caption(arrow.size, "N");
  const [x, y] = [tip[0] + way[0] * 14, tip[1] - way[1] * 18];
  ctx.font = labelFont(13);
  const half = ctx.measureText(text).width / 2;
  const beside = upright ? x : x + Math.sign(way[0]) * half;
  const isTailInView = tail[0] > 0 && tail[0] < camera.width;
  const whole = isTailInView ? clamp(beside, half + 4, camera.width - half - 4) : beside;
  // One that the edge has pushed back over its arrow goes under the body.
  const under = camera.y(body.y - body.halfExtent[1]) + 14;
  drawLabel(ctx, text, whole, whole === beside || upright ? y : under, { color, size: 13 });
}

/** Over the top of a body. @param sense 1 is counter-clockwise */
function drawTurn(
  ctx: CanvasRenderingContext2D,
  [x, y]: Point,
  radius: number,
  sense: number,
  color: string,
) {
  const [start, end] = [-1.2, 1.2].map((angle) => -Math.PI / 2 - sense * angle);
  ctx.beginPath();
  ctx.arc(x, y, radius, start, end, sense > 0);
  ctx.strokeStyle = color;
  ctx.lineWidth = 3;
  ctx.stroke();
  const [cos, sin] = [Math.cos(end), Math.sin(end)];
  const along = (pixels: number): Point => [
    x + radius * cos + sense * sin * pixels,
    y + radius * sin - sense * cos * pixels,
  ];
  drawArrow(ctx, ...along(-6), ...along(11), { color, outline: "transparent" });
}

/** From the body's outline, against the force. */
function drawFlame(
  ctx: CanvasRenderingContext2D,
  body: Body,
  point: Point,
  [dx, dy]: Point,
  factor: number,
  { camera }: Setting,
) {
  const back = depthAlong(body, point, [-dx, -dy]);
  const half = clamp(
    Math.min(body.outline.width, body.outline.height) * camera.scale * 0.35,
    3,
    22,
  );
  ctx.save();
  ctx.translate(...camera.toScreen([point[0] - dx * back, point[1] - dy * back]));
  ctx.rotate(Math.atan2(dy, -dx));
  for (const [share, color] of [
    [1, theme.colors.accent],
    [0.55, theme.colors.bodies[4]],
  ] as const) {
    const [side, length] = [half * share, 5 * half * share * Math.min(factor, 1.5)];
    ctx.beginPath();
    ctx.moveTo(0, -side);
    ctx.quadraticCurveTo(length / 3, -1.5 * side, length, 0);
    ctx.quadraticCurveTo(length / 3, 1.5 * side, 0, side);
    ctx.fillStyle = color;
    ctx.fill();
  }
  ctx.restore();
}
