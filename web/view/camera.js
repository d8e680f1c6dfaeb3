/** The map between the world (metres, y up) and the canvas (CSS pixels, y down). */
import { clamp, niceStep } from "../core/numbers.js";

/** Pixels to a metre: from the whole open plane down to the smallest body. */
const SCALE_RANGE = /** @type {const} */ ([0.01, 50_000]);
const LEAST_GRID_PIXELS = 36;

export class Camera {
  /** Pixels to a metre. */
  scale = 1;
  width = 1;
  height = 1;
  /** The id of a body to keep in the middle. @type {string | null} */
  following = null;
  /** Until someone pans or zooms, the whole scene stays in view. */
  #fitted = true;
  #centerX = 0;
  #centerY = 0;
  #sceneSize = [16, 9];
  #margin;

  /** @param {number} margin pixels around a fitted scene */
  constructor(margin) {
    this.#margin = margin;
  }

  /** @param {number} worldX */
  x(worldX) {
    return this.width / 2 + (worldX - this.#centerX) * this.scale;
  }

  /** @param {number} worldY */
  y(worldY) {
    return this.height / 2 - (worldY - this.#centerY) * this.scale;
  }

  /** @param {readonly number[]} point @returns {[number, number]} */
  toScreen([x, y]) {
    return [this.x(x), this.y(y)];
  }

  /** @param {number} px @param {number} py @returns {[number, number]} */
  toWorld(px, py) {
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

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = width;
    this.height = height;
    if (this.#fitted) this.fit();
  }

  /** @param {number[]} [sceneSize] */
  fit(sceneSize = this.#sceneSize) {
    const [width, height] = sceneSize;
    const border = 2 * this.#margin;
    const scale = Math.min((this.width - border) / width, (this.height - border) / height);
    this.#sceneSize = sceneSize;
    this.scale = clamp(scale, ...SCALE_RANGE);
    this.centerOn(width / 2, height / 2);
    this.following = null;
    this.#fitted = true;
  }

  /** @param {number} x @param {number} y */
  centerOn(x, y) {
    this.#centerX = x;
    this.#centerY = y;
    this.#fitted = false;
  }

  /** Zoom, keeping the point under a pixel still. @param {number} px @param {number} py @param {number} factor */
  zoomAt(px, py, factor) {
    const [x, y] = this.toWorld(px, py);
    this.scale = clamp(this.scale * factor, ...SCALE_RANGE);
    const [movedX, movedY] = this.toWorld(px, py);
    this.centerOn(this.#centerX + x - movedX, this.#centerY + y - movedY);
  }

  /** Slide the picture by some pixels. @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    this.centerOn(this.#centerX - dx / this.scale, this.#centerY + dy / this.scale);
    this.following = null;
  }
}
