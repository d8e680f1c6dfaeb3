/** Fit: the scene, together with the bodies that have left it. */

import { TURN } from "../core/math.ts";
import { theme } from "../core/theme.ts";
import type { App } from "./app.ts";

/** Pixels. A body that has become smaller than this ring gets one. */
const RING = 9;

/** @returns fits, or if the strays are already in view, goes back to the scene alone */
export function mountFit({ room, camera, view }: App) {
  function strays() {
    const [width, height] = room.settings.size;
    return [...room.bodies.values()].filter(
      ({ x, y, fixed }) => !fixed && (x < 0 || y < 0 || x > width || y > height),
    );
  }

  function keepInView() {
    const corners = strays().flatMap(({ x, y, halfExtent: [across, up] }) => [
      [x - across, y - up],
      [x + across, y + up],
    ]);
    if (corners.length > 0) camera.widen(corners);
    else camera.fit();
  }

  view.on("draw", () => camera.widened && keepInView());
  view.addLayer("strays", (ctx) => {
    if (!camera.widened) return;
    ctx.strokeStyle = theme.colors.focus;
    ctx.lineWidth = 2;
    for (const { x, y, halfExtent } of strays()) {
      if (Math.max(...halfExtent) * camera.scale > RING / 2) continue;
      ctx.beginPath();
      ctx.arc(camera.x(x), camera.y(y), RING, 0, TURN);
      ctx.stroke();
    }
  });
  return () => (camera.widened ? camera.fit() : keepInView());
}
