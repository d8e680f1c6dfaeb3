/** Draws arrows on their bodies, with each label clear of the bodies and of the other arrows. */

import { type Box, drawArrow, drawKnob } from "../../canvas/draw.ts";
import { theme } from "../../core/theme.ts";
import { depthAlong } from "../../forces/push-picture.ts";
import type { Body } from "../../room/body.ts";
import type { App } from "../../screen/app.ts";
import { drawLabels, type Label } from "./labels.ts";

export interface Arrow {
  /** Of its body. */
  id: string;
  /** From the body's centre to the tail, in metres. */
  arm: number[];
  /** In radians on screen. */
  direction: number;
  /** In pixels. */
  length: number;
  color: string;
  dashed: boolean;
  text: string;
}

/** Pixels. */
const SIDE_STEP = 9;
const SHAFT_CLEARANCE = 8;
/** A label that went further past its arrow, to get off the body, would seem to be another's. */
const MOST_DETOUR = 40;
/** Among more, labels that dodged every body would never hold still. */
const FEW_BODIES = 12;

/** @param marked the bodies that labels keep clear of even in a crowd */
export function drawDiagram(
  ctx: CanvasRenderingContext2D,
  app: App,
  arrows: Arrow[],
  marked: string[],
  trails: Box[],
) {
  const { room, view, camera } = app;
  const labels: Label[] = [];
  const avoided = room.bodies.size <= FEW_BODIES ? [...room.bodies.keys()] : marked;
  const obstacles = avoided
    .flatMap((id) => room.bodies.get(id) ?? [])
    .filter(({ fixed }) => !fixed)
    .map((body) => boxOf(camera, body))
    .filter(({ width, height }) => Math.min(width, height) < 2 * MOST_DETOUR);
  view.labelledElsewhere = new Set(arrows.map(({ id }) => id));
  for (const id of view.labelledElsewhere) {
    const body = room.bodies.get(id);
    if (!body) continue;
    const [x, y] = [camera.x(body.x), camera.y(body.y)];
    const [halfWidth, halfHeight] = body.halfExtent.map((metres) => metres * camera.scale);

    const own = arrows.filter((arrow) => arrow.id === id);
    const shafts = own.map(({ arm, direction, length }) => ({
      x: camera.x(body.x + arm[0]),
      y: camera.y(body.y + arm[1]),
      direction,
      length,
    }));
    for (const [index, { direction, length, color, dashed, text }] of own.entries()) {
      const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
      const start = shafts[index];
      // Arrows that would cover each other lie side by side: right, left, further right...
      const rank = shafts.slice(0, index).filter((other) => covers(start, other)).length;
      const aside = SIDE_STEP * Math.ceil(rank / 2) * (rank % 2 ? 1 : -1);
      const at = (along: number) => ({
        x: start.x - sin * aside + cos * along,
        y: start.y + cos * aside + sin * along,
      });
      const [tail, tip] = [at(0), at(length)];
      drawArrow(ctx, tail.x, tail.y, tip.x, tip.y, { color, dashed });
      if (Math.hypot(start.x - x, start.y - y) > 1) drawKnob(ctx, [tail.x, tail.y], 3, color);
      for (let along = length - SHAFT_CLEARANCE; along > 0; along -= SHAFT_CLEARANCE) {
        obstacles.push(square(at(along), SHAFT_CLEARANCE));
      }
      const edge = depthAlong(body, camera.toWorld(start.x, start.y), [cos, -sin]) * camera.scale;
      const reach = edge > length + MOST_DETOUR ? length : Math.max(length, edge);
      labels.push({ text, color, direction, ...at(reach) });
    }
    if (body.label && view.show.labels.value) {
      const above = !own.some(({ direction }) => Math.sin(direction) < -0.8);
      const side = freeSide(
        body,
        [...view.labelledElsewhere].flatMap((k) => room.bodies.get(k) ?? []),
      );
      const place = above
        ? { x, y: y - halfHeight, direction: -Math.PI / 2 }
        : { x: x + side * halfWidth, y, direction: side < 0 ? Math.PI : 0 };
      labels.push({ text: body.label, color: theme.colors.ink, ...place });
    }
  }
  if (view.isThumbnail) labels.length = 0;
  const reserved = labels.length > 0 ? [...view.bodyLabels(), ...view.windBoxes] : [];
  view.arrowLabels = drawLabels(ctx, camera, labels, obstacles, reserved, trails);
}

/** -1 for the left and 1 for the right: away from its nearest neighbour, whose label it might seem. */
function freeSide(body: Body, bodies: Body[]) {
  const distance = (other: Body) => Math.hypot(other.x - body.x, other.y - body.y);
  const [, nearest] = bodies.sort((one, other) => distance(one) - distance(other));
  return nearest && nearest.x < body.x ? 1 : -1;
}

type Shaft = { x: number; y: number; direction: number; length: number };

/** Whether two arrows share a stretch of one line. */
function covers(one: Shaft, other: Shaft) {
  const [cos, sin] = [Math.cos(one.direction), Math.sin(one.direction)];
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  const alike = Math.cos(other.direction - one.direction);
  if (Math.abs(alike) < 0.99 || Math.abs(dx * sin - dy * cos) > SIDE_STEP / 2) return false;
  const tail = dx * cos + dy * sin;
  const tip = tail + alike * other.length;
  return Math.min(one.length, Math.max(tail, tip)) - Math.max(0, Math.min(tail, tip)) > 1;
}

function boxOf(camera: App["camera"], body: Body): Box {
  const [width, height] = body.halfExtent.map((metres) => 2 * metres * camera.scale);
  return { x: camera.x(body.x) - width / 2, y: camera.y(body.y) - height / 2, width, height };
}

function square({ x, y }: { x: number; y: number }, side: number): Box {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side };
}
