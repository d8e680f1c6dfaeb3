/** A ruler that stretches between two points of the world. */

import type { Camera } from "../../canvas/camera.ts";
import { clamp, niceStep } from "../../core/math.ts";
import { formatFixed, formatNumber, withUnit } from "../../core/numbers.ts";
import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import type { App } from "../../screen/app.ts";
import type { Setup } from "../setup.ts";
import { Handle } from "./handle.tsx";
import { createInstrument } from "./instrument.tsx";
import { drawLabels } from "./labels.ts";

/** Pixels. */
const WIDTH = 28;
const NUMBER_SPACING = 44;

export function createRuler(app: App, setup: Setup) {
  const { camera } = app;
  const zero = new Handle(app, t("Zero end of the ruler"));
  const end = new Handle(app, t("Far end of the ruler"));
  const grip = new Handle(app, t("Move the ruler"), { carries: [zero, end], isGrip: true });

  return createInstrument(app, setup, {
    name: "ruler",
    readingLabel: t("Reading of the ruler"),
    handles: [zero, end, grip],
    lay() {
      // Off centre, where the bodies seldom are.
      const [x, y] = camera.toWorld(camera.width * 0.2, camera.height * 0.4);
      zero.place([x, y]);
      end.place([x + niceStep(camera.width / 7 / camera.scale), y]);
    },
    draw(ctx, [[x0, y0], [x1, y1]]) {
      const metres = Math.hypot(end.point[0] - zero.point[0], end.point[1] - zero.point[1]);
      const angle = Math.atan2(y1 - y0, x1 - x0);
      // The scale hangs below the measured line, or to its right.
      const side = Math.cos(angle) - Math.sin(angle) * 1e-3 >= 0 ? 1 : -1;
      const across = angle + (side * Math.PI) / 2;
      ctx.save();
      ctx.translate(x0, y0);
      ctx.rotate(angle);
      drawScale(ctx, metres, camera, side, Math.hypot(x0, y0));
      ctx.restore();

      const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
      const reach = WIDTH + 8;
      grip.place(camera.toWorld(x + Math.cos(across) * reach, y + Math.sin(across) * reach));
      // To a tenth of a pixel or so: more digits would be invented.
      const { size, symbol } = camera.unit;
      const decimals = clamp(Math.ceil(Math.log10(camera.scale * size)), 0, 3);
      const shown = metres / size;
      const text = withUnit(
        decimals ? formatFixed(shown, decimals) : formatNumber(shown, 4),
        symbol,
      );
      drawLabels(ctx, camera, [
        { text, color: theme.colors.ink, x, y, direction: across + Math.PI },
      ]);
      return text;
    },
  });
}

/**
 * The strip with its marks, along the x axis from the origin.
 * @param side 1 or -1: where the strip lies
 * @param offset pixels from the zero end to the view's corner
 */
export function drawScale(
  ctx: CanvasRenderingContext2D,
  metres: number,
  { scale, width, height, unit }: Camera,
  side: number,
  offset: number,
) {
  const { ink, surface } = theme.colors;
  const length = metres * scale;
  ctx.fillStyle = surface;
  ctx.globalAlpha = 0.85;
  ctx.fillRect(0, 0, length, side * WIDTH);
  ctx.globalAlpha = 1;
  ctx.strokeStyle = ctx.fillStyle = ink;
  ctx.lineWidth = 1.5;
  ctx.strokeRect(0, 0, length, side * WIDTH);

  // Room for each digit of the last number.
  const digits = formatNumber(metres / unit.size, 1).length;
  const numbered = niceStep(Math.max(NUMBER_SPACING, 8 * digits) / scale);
  const parts = numbered * scale >= 60 ? 10 : 5;
  const spacing = (numbered * scale) / parts;
  // Zoomed far in, only the marks that can be in view are drawn.
  const diagonal = Math.hypot(width, height);
  const first = Math.max(0, Math.floor((offset - diagonal) / spacing));
  const last = Math.min(length + 1e-6, offset + diagonal) / spacing;
  ctx.font = `600 11px ${theme.font}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  for (let mark = first; mark <= last; mark++) {
    const x = mark * spacing;
    const major = mark % parts === 0;
    ctx.fillRect(x - 0.5, 0, 1, side * (major ? 12 : 6));
    if (!major || mark === 0 || x > length - 12) continue;
    ctx.save();
    ctx.translate(x, side * (WIDTH - 8));
    ctx.scale(side, side);
    ctx.fillText(formatNumber(((mark / parts) * numbered) / unit.size, 6), 0, 0);
    ctx.restore();
  }
}
