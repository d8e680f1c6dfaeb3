/** The map between the world (metres, y up) and the canvas (CSS pixels, y down). */

import { signal } from "@preact/signals";
import { clamp, niceStep } from "../core/math.ts";
import { lengthUnit } from "../core/units.ts";

/** How far the view zooms out of a fitted scene, and into it. */
const MOST_ZOOM = 2000;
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
    const [width, height] = sceneSize;
    const border = 2 * this.#margin;
    const [across, up] = [this.width, this.height].map((pixels) => Math.max(1, pixels - border));
    this.#sceneSize = sceneSize;
    this.scale = this.#fittedScale = Math.min(across / width, up / height);
    this.centerOn(width / 2, height / 2);
    this.following = null;
    this.#fitted = true;
  }

  centerOn(x: number, y: number) {
    this.#centerX = x;
    this.#centerY = y;
    this.#fitted = false;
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
