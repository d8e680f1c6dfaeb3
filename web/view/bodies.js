/**
 * Paints the bodies, thousands at a time.
 *
 * An outline is the shape filled in ink under a slightly smaller one in colour. Browsers draw
 * plain circles and rectangles on a fast path, which strokes and long paths miss: this takes two
 * thirds of the time of fill and stroke. The cost is by the fill more than by the pixel, so the
 * small bodies of a crowd get one each, and a seam of paper parts them in place of an outline.
 */
import { clamp, TURN } from "../core/numbers.js";
import { theme } from "../core/theme.js";

/** @typedef {import("../core/body.js").Body} Body */
/** @typedef {import("./camera.js").Camera} Camera */

// All in CSS pixels, of half a body's smaller side.
const LEAST_SIZE = 1.25;
const LEAST_OUTLINED = 2.5;
const LEAST_WITH_SPOKE = 5;
const HATCH_GAP = 10;
const LEAST_OUTLINED_IN_CROWD = 14;
const SEAM = 0.5;
/** More bodies than this are a crowd. */
export const CROWD = 1000;

/** @param {Body} body */
export function colorOf(body) {
  const { fixed, bodies } = theme.colors;
  return body.color ?? (body.fixed ? fixed : bodies[body.hue % bodies.length]);
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Camera} camera @param {Map<string, Body>} bodies
 * @param {number} ratio device pixels to a CSS pixel
 */
export function drawBodies(ctx, camera, bodies, ratio) {
  const { scale, width, height } = camera;
  const crowded = bodies.size > CROWD;
  for (const fixed of [true, false]) {
    for (const body of bodies.values()) {
      if (body.fixed !== fixed) continue;
      const x = camera.x(body.x);
      const y = camera.y(body.y);
      const reach = body.radius * scale;
      if (!(x > -reach && x < width + reach && y > -reach && y < height + reach)) continue;

      const halfWidth = Math.max(LEAST_SIZE, (body.width * scale) / 2);
      const halfHeight = Math.max(LEAST_SIZE, (body.height * scale) / 2);
      const plain = crowded && !fixed && Math.min(halfWidth, halfHeight) < LEAST_OUTLINED_IN_CROWD;
      const disc = body.shape === "disc";
      // A circle that is not turned is quicker to draw, and looks the same without its spoke.
      const angle = plain && disc ? 0 : body.angle;
      const cos = Math.cos(angle) * ratio;
      const sin = Math.sin(angle) * ratio;
      ctx.setTransform(cos, -sin, sin, cos, x * ratio, y * ratio);
      if (body.opacity < 1) ctx.globalAlpha = body.opacity;
      if (plain) {
        ctx.fillStyle = colorOf(body);
        fillShape(ctx, disc, halfWidth - SEAM, halfHeight - SEAM);
      } else {
        paintOutlined(ctx, body, halfWidth, halfHeight);
      }
      if (body.opacity < 1) ctx.globalAlpha = 1;
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Body} body @param {number} halfWidth @param {number} halfHeight */
function paintOutlined(ctx, body, halfWidth, halfHeight) {
  const { ink } = theme.colors;
  const disc = body.shape === "disc";
  const size = Math.min(halfWidth, halfHeight);
  if (size < LEAST_OUTLINED) {
    // A thin wall in pale grey would vanish.
    ctx.fillStyle = body.fixed ? ink : colorOf(body);
    fillShape(ctx, disc, halfWidth, halfHeight);
    return;
  }
  const outline = clamp(Math.min(size / 3, (halfWidth + halfHeight) / 12), 1, 2.5);
  ctx.fillStyle = ink;
  fillShape(ctx, disc, halfWidth, halfHeight);
  ctx.fillStyle = colorOf(body);
  fillShape(ctx, disc, halfWidth - outline, halfHeight - outline);
  if (body.fixed) {
    hatch(ctx, disc, halfWidth, halfHeight);
  } else if (disc && size >= LEAST_WITH_SPOKE) {
    // The spoke shows a disc turning.
    ctx.fillStyle = ink;
    ctx.fillRect(0, -outline / 2, size - outline / 2, outline);
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {boolean} disc @param {number} halfWidth @param {number} halfHeight */
function fillShape(ctx, disc, halfWidth, halfHeight) {
  if (disc) {
    ctx.beginPath();
    ctx.arc(0, 0, halfWidth, 0, TURN);
    ctx.fill();
  } else {
    ctx.fillRect(-halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight);
  }
}

/** @type {{ink: string, pattern: CanvasPattern | null}} */
let hatching = { ink: "", pattern: null };

/**
 * Fixed bodies are hatched, as in a textbook's diagram.
 * @param {CanvasRenderingContext2D} ctx @param {boolean} disc @param {number} halfWidth @param {number} halfHeight
 */
function hatch(ctx, disc, halfWidth, halfHeight) {
  const { ink } = theme.colors;
  if (hatching.ink !== ink) {
    // Drawn at twice the size, for dense screens.
    const tile = document.createElement("canvas");
    tile.width = tile.height = 2 * HATCH_GAP;
    const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    pen.globalAlpha = 0.3;
    pen.fillStyle = ink;
    pen.fillRect(0, 0, 3, tile.height);
    const pattern = ctx.createPattern(tile, "repeat");
    pattern?.setTransform(new DOMMatrix().rotate(45).scale(0.4));
    hatching = { ink, pattern };
  }
  ctx.fillStyle = hatching.pattern ?? "transparent";
  fillShape(ctx, disc, halfWidth, halfHeight);
}

/** Of the upright box around a body. @param {Body} body */
export function halfExtent({ shape, width, height, angle }) {
  const turn = shape === "disc" ? 0 : angle;
  const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
  return [(width * cos + height * sin) / 2, (width * sin + height * cos) / 2];
}

/**
 * Start a path along a body's outline, `gap` pixels outside it.
 * @param {CanvasRenderingContext2D} ctx @param {Camera} camera
 * @param {Pick<Body, "shape" | "x" | "y" | "angle" | "width" | "height">} body @param {number} [gap]
 */
export function traceBody(ctx, camera, body, gap = 0) {
  const halfWidth = (body.width * camera.scale) / 2 + gap;
  const halfHeight = (body.height * camera.scale) / 2 + gap;
  ctx.save();
  ctx.translate(camera.x(body.x), camera.y(body.y));
  ctx.rotate(-body.angle);
  ctx.beginPath();
  if (body.shape === "disc") ctx.arc(0, 0, halfWidth, 0, TURN);
  else ctx.rect(-halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight);
  ctx.restore();
}
