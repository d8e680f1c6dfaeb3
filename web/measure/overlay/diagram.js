/** Draws arrows on their bodies, with each label clear of the bodies and of the other arrows. */
import { theme } from "../../core/theme.js";
import { halfExtent } from "../../view/bodies.js";
import { drawArrow } from "../../view/draw.js";
import { drawLabels } from "./labels.js";

/** @typedef {import("../../screen/app.js").App} App */
/** @typedef {import("./labels.js").Box} Box */
/** @typedef {import("./labels.js").Label} Label */

/**
 * @typedef {object} Arrow
 * @property {string} id of its body
 * @property {number} direction in radians on screen
 * @property {number} length in pixels
 * @property {string} color
 * @property {boolean} dashed
 * @property {string} text
 */

/** Pixels. */
const SIDE_STEP = 9;
const SHAFT_CLEARANCE = 8;
/** Among more, labels that dodged every body would never hold still. */
const FEW_BODIES = 12;

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {App} app
 * @param {Arrow[]} arrows
 * @param {string[]} marked the bodies that labels keep clear of even in a crowd
 */
export function drawDiagram(ctx, app, arrows, marked) {
  const { room, view, camera } = app;
  /** @type {Label[]} */
  const labels = [];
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
    const [halfWidth, halfHeight] = halfExtent(body).map((metres) => metres * camera.scale);

    const own = arrows.filter((arrow) => arrow.id === id);
    for (const [index, { direction, length, color, dashed, text }] of own.entries()) {
      const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
      // Arrows that point the same way lie side by side: right, left, further right...
      const rank = own
        .slice(0, index)
        .filter((other) => Math.cos(other.direction - direction) > 0.99).length;
      const aside = SIDE_STEP * Math.ceil(rank / 2) * (rank % 2 ? 1 : -1);
      /** @param {number} along */
      const at = (along) => ({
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
    if (body.label && view.show.labels) {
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

/** @param {App["camera"]} camera @param {import("../../core/body.js").Body} body @returns {Box} */
function boxOf(camera, body) {
  const [width, height] = halfExtent(body).map((metres) => 2 * metres * camera.scale);
  return { x: camera.x(body.x) - width / 2, y: camera.y(body.y) - height / 2, width, height };
}

/** @param {{x: number, y: number}} centre @param {number} side @returns {Box} */
function square({ x, y }, side) {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side };
}
