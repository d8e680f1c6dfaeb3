/** The graph paper under the bodies, its walls, and the marks that give it a scale. */

import type { Camera } from "../canvas/camera.ts";
import { type Box, drawLabel, overlap } from "../canvas/draw.ts";
import { clamp, multiples } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import { theme } from "../core/theme.ts";
import { formatIn } from "../core/units.ts";
import type { SceneMessage } from "../generated/protocol.ts";

export type Area = { left: number; top: number; right: number; bottom: number };

const WALL_PIXELS = 3;

/**
 * The visible part of the paper, in pixels: inside the walls, or everywhere when there are none.
 */
export function paperArea(camera: Camera, { size, walls }: SceneMessage): Area {
  if (!walls) return { left: 0, top: 0, right: camera.width, bottom: camera.height };
  const visible: (pixel: number, end: number) => number = (pixel, end) =>
    clamp(pixel, -WALL_PIXELS, end + WALL_PIXELS);
  return {
    left: visible(camera.x(0), camera.width),
    right: visible(camera.x(size[0]), camera.width),
    top: visible(camera.y(size[1]), camera.height),
    bottom: visible(camera.y(0), camera.height),
  };
}

function gridLines(camera: Camera, area: Area, step: number) {
  const [left, top] = camera.toWorld(area.left, area.top);
  const [right, bottom] = camera.toWorld(area.right, area.bottom);
  return { xs: multiples(left, right, step), ys: multiples(bottom, top, step) };
}

/**
 * @param ratio device pixels to a CSS pixel; lines land on whole ones, to be crisp
 * @param crowded behind a crowd, the fine lines would only be noise
 */
export function drawBackdrop(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  settings: SceneMessage,
  ratio: number,
  crowded: boolean,
) {
  const { colors } = theme;
  const area = paperArea(camera, settings);
  const crisp = (pixels: number) => Math.round(pixels * ratio) / ratio;
  const fill: (x: number, y: number, width: number, height: number) => void = (
    x,
    y,
    width,
    height,
  ) => ctx.fillRect(crisp(x), crisp(y), crisp(x + width) - crisp(x), crisp(y + height) - crisp(y));
  const width = area.right - area.left;
  const height = area.bottom - area.top;

  if (settings.walls) {
    ctx.fillStyle = colors.paper;
    fill(0, 0, camera.width, area.top);
    fill(0, area.bottom, camera.width, camera.height - area.bottom);
    fill(0, area.top, area.left, height);
    fill(area.right, area.top, camera.width - area.right, height);
  }
  ctx.fillStyle = colors.canvas;
  fill(area.left, area.top, width, height);

  const { fine, strong } = camera.grid;
  for (const step of crowded ? [strong] : [fine, strong]) {
    const { xs, ys } = gridLines(camera, area, step);
    ctx.fillStyle = step === fine ? colors.grid : colors.gridStrong;
    for (const x of xs) fill(camera.x(x), area.top, 1, height);
    for (const y of ys) fill(area.left, camera.y(y), width, 1);
  }

  if (!settings.walls) return;
  const wall = WALL_PIXELS;
  ctx.fillStyle = colors.ink;
  fill(area.left - wall, area.top - wall, width + 2 * wall, wall);
  fill(area.left - wall, area.bottom, width + 2 * wall, wall + 2);
  fill(area.left - wall, area.top - 1, wall, height + 2);
  fill(area.right, area.top - 1, wall, height + 2);
}

const SCALE_TEXT_PIXELS = 48;

/** A bar as long as a square of the grid. It gives way to labels. */
export function drawScaleBar(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  settings: SceneMessage,
  labels: Box[],
) {
  const { left, top } = paperArea(camera, settings);
  const { strong } = camera.grid;
  const length = Math.round(strong * camera.scale);
  const [x, y] = [Math.round(left) + 14, Math.round(top) + 16];
  const box = { x, y: y - 5, width: length + SCALE_TEXT_PIXELS, height: 10 };
  if (labels.some((label) => overlap(label, box))) return;
  const color = theme.colors.inkSoft;
  ctx.fillStyle = color;
  ctx.fillRect(x, y - 1, length, 2);
  ctx.fillRect(x, y - 5, 2, 10);
  ctx.fillRect(x + length - 2, y - 5, 2, 10);
  drawLabel(ctx, formatIn(strong, camera.unit), x + length + 6, y, {
    color,
    align: "left",
    size: 12,
  });
}

/** In the scale bar's unit, along the left and bottom edges. */
export function drawCoordinates(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  settings: SceneMessage,
) {
  const area = paperArea(camera, settings);
  const { xs, ys } = gridLines(camera, area, camera.grid.strong);
  const style = { color: theme.colors.inkSoft, size: 12 };
  for (const x of xs) {
    const px = camera.x(x);
    if (px < area.left + 24 || px > area.right - 16) continue;
    drawLabel(ctx, formatNumber(x / camera.unit.size, 6), px, area.bottom - 12, style);
  }
  for (const y of ys) {
    const py = camera.y(y);
    if (py < area.top + 32 || py > area.bottom - 24) continue;
    drawLabel(ctx, formatNumber(y / camera.unit.size, 6), area.left + 7, py, {
      ...style,
      align: "left",
    });
  }
}
