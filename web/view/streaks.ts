/** Streaks that drift with the wind. They are decoration, and stand still for reduced motion. */

import { theme } from "../core/theme.ts";
import type { Area } from "./backdrop.ts";

const PIXELS_PER_STREAK = 11_000;
/** At full strength, in widths of the picture a second. */
const SPEED = 0.7;
const EASE_SECONDS = 0.12;
const FAINTEST = 0.02;

export class Streaks {
  /** Places are shares of the picture's width and height. */
  #streaks = Array.from({ length: 80 }, () => ({
    x: Math.random(),
    y: Math.random(),
    pace: 0.6 + 0.8 * Math.random(),
  }));
  #windX = 0;
  #windY = 0;

  /**
   * @param wind 1 is one person's full strength
   * @param seconds since the last call
   */
  draw(
    ctx: CanvasRenderingContext2D,
    { left, top, right, bottom }: Area,
    [windX, windY]: readonly number[],
    seconds: number,
    paused: boolean,
  ) {
    const ease = 1 - Math.exp(-seconds / EASE_SECONDS);
    this.#windX += (windX - this.#windX) * ease;
    this.#windY += (windY - this.#windY) * ease;
    const size = Math.hypot(this.#windX, this.#windY);
    const [width, height] = [right - left, bottom - top];
    if (size < FAINTEST || width <= 0 || height <= 0) return;

    const strength = Math.min(2, Math.sqrt(size));
    const [alongX, alongY] = [this.#windX / size, -this.#windY / size];
    const travel = paused || theme.reducedMotion ? 0 : SPEED * strength * seconds * width;
    ctx.beginPath();
    // A clip on whole pixels needs no mask.
    ctx.rect(Math.round(left), Math.round(top), Math.round(width), Math.round(height));
    ctx.clip();
    ctx.lineWidth = 2;
    ctx.strokeStyle = theme.colors.accent;
    ctx.globalAlpha = Math.min(0.5, size * 1.5);
    for (const streak of this.#streaks.slice(0, 10 + (width * height) / PIXELS_PER_STREAK)) {
      streak.x = wrap(streak.x + (alongX * travel * streak.pace) / width);
      streak.y = wrap(streak.y + (alongY * travel * streak.pace) / height);
      const reach = (8 + width * 0.02) * strength * streak.pace;
      const [x, y] = [left + streak.x * width, top + streak.y * height];
      ctx.beginPath();
      ctx.moveTo(x - alongX * reach, y - alongY * reach);
      ctx.lineTo(x + alongX * reach, y + alongY * reach);
      ctx.stroke();
    }
  }
}

const wrap = (share: number) => share - Math.floor(share);
