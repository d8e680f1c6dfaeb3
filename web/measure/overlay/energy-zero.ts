/** The level from which potential energy is counted, once the user has chosen one. */

import { strokeLine } from "../../canvas/draw.ts";
import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import { paperArea } from "../../view/backdrop.ts";
import type { Bench } from "../index.tsx";
import { drawLabels } from "./labels.ts";

export function mountEnergyZero({ app: { room, view }, setup }: Bench) {
  view.addLayer("strobe", (ctx, camera) => {
    const [gx, gy] = room.settings.gravity;
    if (!setup.energyZero || !(gx || gy)) return;
    const [x, y] = camera.toScreen(setup.energyZero);
    // Across gravity, and this many pixels from the place.
    const along = (pixels: number) => {
      const share = pixels / Math.hypot(gx, gy);
      return [x + share * gy, y + share * gx];
    };
    const reach = Math.hypot(x, y) + Math.hypot(camera.width, camera.height);
    const color = theme.colors.inkSoft;
    const { left, top, right, bottom } = paperArea(camera, room.settings);
    ctx.save();
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    ctx.clip();
    strokeLine(ctx, along(-reach), along(reach), { color, width: 1.5, dash: [8, 6] });
    ctx.restore();
    // Towards the middle of the view, and clear of the bodies that are at the place.
    const side = gy * (camera.width / 2 - x) < 0 ? -1 : 1;
    const [labelX, labelY] = along((side * (right - left)) / 4);
    const text = t("Potential energy 0");
    drawLabels(ctx, camera, [{ text, color, x: labelX, y: labelY, direction: Math.PI / 2 }]);
  });
}
