/** The map between the world (metres, y up) and the canvas (CSS pixels, y down). */

import { signal } from "@preact/signals";
import { clamp, niceStep } from "../core/math.ts";
import { lengthUnit } from "../core/units.ts";

/** How far the view zooms out of a fitted scene, and into it. */
const MOST_ZOOM = 2000;
/** Pixels, with room for a ring around the farthest body. */
const WIDE_MARGIN = 36;
const LEAST_GRID_PIXELS = 36;

export class Camera {
  /** Pixels to a metre. */
  scale = 1;
  width = 1;
  height = 1;
  readonly #following = signal<string | null>(null);
  #fittedScale = 1;
  /** Until someone pans or zooms, the whole scene stays in view. */
  #fitted = true;
  /** Whether the view is one that `widen` gave, untouched since. */
  widened = false;
  #centerX = 0;
  #centerY = 0;
  #sceneSize = [16, 9];
  #margin;

  /** @param margin pixels around a fitted scene */
  constructor(margin: number) {
    this.#margin = margin;
  }

  /** The id of a body to keep in the middle. `observable` would slow the other fields down. */
  get following() {
    return this.#following.value;
  }

  set following(id) {
    this.#following.value = id;
  }

  x(worldX: number) {
    return this.width / 2 + (worldX - this.#centerX) * this.scale;
  }

  y(worldY: number) {
    return this.height / 2 - (worldY - this.#centerY) * this.scale;
  }

  toScreen([x, y]: readonly number[]): [number, number] {
    return [this.x(x), this.y(y)];
  }

  toWorld(px: number, py: number): [number, number] {
    return [
      this.#centerX + (px - this.width / 2) / this.scale,
      this.#centerY - (py - this.height / 2) / this.scale,
    ];
  }

  /** Metres between the strong and the fine lines of the grid. Snapping uses the fine ones. */
  get grid() {
    const strong = niceStep(LEAST_GRID_PIXELS / this.scale);
    const parts = strong.toExponential(0).startsWith("5") ? 5 : 4;
    return { strong, fine: strong / parts };
  }

  /** The unit that suits the grid. */
  get unit() {
    return lengthUnit(2 * this.grid.strong);
  }

  resize(width: number, height: number) {
    this.width = width;
    this.height = height;
    if (this.#fitted) this.fit();
  }

  fit(sceneSize: number[] = this.#sceneSize) {
    this.#sceneSize = sceneSize;
    this.#show([0, 0], sceneSize);
    this.#fittedScale = this.scale;
    this.#fitted = true;
  }

  /** Show the scene and these points of the world. */
  widen(points: number[][]) {
    const all = [[0, 0], this.#sceneSize, ...points];
    const corner = (pick: (a: number, b: number) => number) =>
      all.reduce(([x, y], [u, v]) => [pick(x, u), pick(y, v)]);
    this.#show(corner(Math.min), corner(Math.max), WIDE_MARGIN);
    this.widened = true;
  }

  centerOn(x: number, y: number) {
    this.#centerX = x;
    this.#centerY = y;
    this.#fitted = this.widened = false;
  }

  #show([left, bottom]: number[], [right, top]: number[], margin = this.#margin) {
    const [across, up] = [this.width, this.height].map((side) => Math.max(1, side - 2 * margin));
    this.scale = Math.min(across / (right - left), up / (top - bottom));
    this.centerOn((left + right) / 2, (bottom + top) / 2);
    this.following = null;
  }

  /** Zoom, keeping the point under a pixel still. */
  zoomAt(px: number, py: number, factor: number) {
    const [x, y] = this.toWorld(px, py);
    this.scale = clamp(
      this.scale * factor,
      this.#fittedScale / MOST_ZOOM,
      this.#fittedScale * MOST_ZOOM,
    );
    const [movedX, movedY] = this.toWorld(px, py);
    this.centerOn(this.#centerX + x - movedX, this.#centerY + y - movedY);
  }

  /** Slide the picture by some pixels. */
  panBy(dx: number, dy: number) {
    this.centerOn(this.#centerX - dx / this.scale, this.#centerY + dy / this.scale);
    this.following = null;
  }
}
