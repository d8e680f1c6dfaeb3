/** The centre of mass of all free bodies, as the usual quartered disc. */
import { TURN } from "../../core/numbers.js";
import { theme } from "../../core/theme.js";
import { drawLabels } from "./labels.js";

const RADIUS = 9;

/** @param {import("../setup.js").Bench} bench */
export function mountCenterOfMass({ app, setup, readouts }) {
  readouts.serve(() => setup.shows("center_of_mass") && { system: true });
  app.view.addLayer("center of mass", (ctx, camera) => {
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
      text: "Centre of mass",
      color: ink,
      x,
      y: y + RADIUS,
      direction: Math.PI / 2,
    };
    drawLabels(ctx, camera, [label]);
  });
}
