/** The centre of mass of all free bodies, as the usual quartered disc. */

import { TURN } from "../../core/math.ts";
import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import type { Bench } from "../index.tsx";
import { drawLabels } from "./labels.ts";

const RADIUS = 9;

export function mountCenterOfMass({ app, setup, readouts }: Bench) {
  readouts.serve(() => setup.shows("center_of_mass") && { system: true });
  app.view.addLayer("center-of-mass", (ctx, camera) => {
    const [x, y] = [camera.x(readouts.ofSystem("x")), camera.y(readouts.ofSystem("y"))];
    if (!setup.shows("center_of_mass") || Number.isNaN(x)) return;
    const { ink, canvas } = theme.colors;
    for (const [quarter, color] of [ink, canvas, ink, canvas].entries()) {
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.arc(x, y, RADIUS, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
      ctx.fillStyle = color;
      ctx.fill();
    }
    ctx.beginPath();
    ctx.arc(x, y, RADIUS, 0, TURN);
    ctx.strokeStyle = ink;
    ctx.lineWidth = 2;
    ctx.stroke();
    const label = {
      text: t("Centre of mass"),
      color: ink,
      x,
      y: y + RADIUS,
      direction: Math.PI / 2,
    };
    drawLabels(ctx, camera, [label]);
  });
}
