/** Draws arrows on their bodies, with each label clear of the bodies and of the other arrows. */

import { type Box, drawArrow } from "../../canvas/draw.ts";
import { theme } from "../../core/theme.ts";
import type { Body } from "../../room/body.ts";
import type { App } from "../../screen/app.ts";
import { drawLabels, type Label } from "./labels.ts";

export interface Arrow {
  /** Of its body. */
  id: string;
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
/** Among more, labels that dodged every body would never hold still. */
const FEW_BODIES = 12;

/** @param marked the bodies that labels keep clear of even in a crowd */
export function drawDiagram(
  ctx: CanvasRenderingContext2D,
  app: App,
  arrows: Arrow[],
  marked: string[],
) {
  const { room, view, camera } = app;
  const labels: Label[] = [];
  const avoided = room.bodies.size <= FEW_BODIES ? [...room.bodies.keys()] : marked;
  const obstacles = avoided
    .flatMap((id) => room.bodies.get(id) ?? [])
    .filter(({ fixed }) => !fixed)
    .map((body) => boxOf(camera, body));
  view.labelledElsewhere = new Set(arrows.map(({ id }) => id));
  for (const id of view.labelledElsewhere) {
    const body = room.bodies.get(id);
    if (!body) continue;
    const [x, y] = [camera.x(body.x), camera.y(body.y)];
    const [halfWidth, halfHeight] = body.halfExtent.map((metres) => metres * camera.scale);

    const own = arrows.filter((arrow) => arrow.id === id);
    for (const [index, { direction, length, color, dashed, text }] of own.entries()) {
      const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
      // Arrows that point the same way lie side by side: right, left, further right...
      const rank = own
        .slice(0, index)
        .filter((other) => Math.cos(other.direction - direction) > 0.99).length;
      const aside = SIDE_STEP * Math.ceil(rank / 2) * (rank % 2 ? 1 : -1);
      const at = (along: number) => ({
        x: x - sin * aside + cos * along,
        y: y + cos * aside + sin * along,
      });
      const [tail, tip] = [at(0), at(length)];
      drawArrow(ctx, tail.x, tail.y, tip.x, tip.y, { color, dashed });
      for (let along = length - SHAFT_CLEARANCE; along > 0; along -= SHAFT_CLEARANCE) {
        obstacles.push(square(at(along), SHAFT_CLEARANCE));
      }
      const edge = Math.min(halfWidth / Math.abs(cos), halfHeight / Math.abs(sin));
      labels.push({ text, color, direction, ...at(Math.max(length, edge)) });
    }
    if (body.label && view.show.labels.value) {
      const above = !own.some(({ direction }) => Math.sin(direction) < -0.8);
      const place = above
        ? { x, y: y - halfHeight, direction: -Math.PI / 2 }
        : { x: x - halfWidth, y, direction: Math.PI };
      labels.push({ text: body.label, color: theme.colors.ink, ...place });
    }
  }
  if (labels.length === 0) return;
  drawLabels(ctx, camera, labels, obstacles, [...view.bodyLabels(), ...view.windBoxes]);
}

function boxOf(camera: App["camera"], body: Body): Box {
  const [width, height] = body.halfExtent.map((metres) => 2 * metres * camera.scale);
  return { x: camera.x(body.x) - width / 2, y: camera.y(body.y) - height / 2, width, height };
}

function square({ x, y }: { x: number; y: number }, side: number): Box {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side };
}
