/** The centre of mass of all free bodies, as the usual quartered disc. */
import { theme } from "../../core/theme.js";
import { drawLabels } from "./labels.js";

const RADIUS = 9;

/** @param {import("../setup.js").Bench} bench */
export function mountCenterOfMass({ app, setup, readouts }) {
  readouts.serve(() => setup.shows("center_of_mass") && { system: true });
  app.view.addLayer({
    order: 55,
    draw(context, camera) {
      const [x, y] = [camera.x(readouts.ofSystem("x")), camera.y(readouts.ofSystem("y"))];
      if (!setup.shows("center_of_mass") || Number.isNaN(x)) return;
      const { ink, canvas } = theme.colors;
      for (const [quarter, color] of [ink, canvas, ink, canvas].entries()) {
        context.beginPath();
        context.moveTo(x, y);
        context.arc(x, y, RADIUS, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
        context.fillStyle = color;
        context.fill();
      }
      context.beginPath();
      context.arc(x, y, RADIUS, 0, 2 * Math.PI);
      context.strokeStyle = ink;
      context.lineWidth = 2;
      context.stroke();
      const label = {
        text: "Centre of mass",
        color: ink,
        x,
        y: y + RADIUS,
        direction: Math.PI / 2,
      };
      drawLabels(context, camera, [label]);
    },
  });
}
