/** A protractor: the angle between two arms that meet at a point. */

import { clamp, type Point, toDegrees, toRadians } from "../../core/math.ts";
import { formatFixed, withUnit } from "../../core/numbers.ts";
import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import { JOINTS } from "../../joints/index.ts";
import type { App } from "../../screen/app.ts";
import type { Setup } from "../setup.ts";
import { Handle } from "./handle.tsx";
import { createInstrument } from "./instrument.tsx";
import { drawLabels } from "./labels.ts";

/** Pixels. */
const MIN_RADIUS = 36;
const MAX_RADIUS = 96;
const ARM = 1.4 * MAX_RADIUS;
const NARROW = toRadians(20);

export function createProtractor(app: App, setup: Setup) {
  const { room, camera } = app;
  const base = new Handle(app, t("Zero arm of the protractor"));
  const arm = new Handle(app, t("Measuring arm of the protractor"));
  const vertex = new Handle(app, t("Centre of the protractor"), { carries: [base, arm] });

  /** From the pivot: straight down, and along the string to its bob. */
  function layOnPendulum() {
    const joint = [...room.joints.values()].find((one) => !one.b && JOINTS[one.type].reach?.(one));
    if (!joint?.anchor_b) return false;
    const [x, y] = joint.anchor_b;
    vertex.place([x, y]);
    base.place([x, y - Math.min(joint.length ?? Infinity, ARM / camera.scale)]);
    arm.place([x, y], joint.a);
    return true;
  }

  /** From the foot of the upper face: level, and up the slope. */
  function layOnRamp() {
    const ramp = [...room.bodies.values()].find(
      ({ fixed, corners, angle }) =>
        fixed && corners.length === 4 && Math.abs(Math.sin(2 * angle)) > 0.01,
    );
    if (!ramp) return false;
    const corners = ramp.corners.sort((a, b) => b[1] - a[1]);
    const [top] = corners;
    const run = (point: Point) => Math.abs(point[0] - top[0]);
    const foot = run(corners[1]) > run(corners[2]) ? corners[1] : corners[2];
    vertex.place(foot);
    base.place([foot[0] + (Math.sign(top[0] - foot[0]) * ARM) / camera.scale, foot[1]]);
    arm.place(top);
    return true;
  }

  return createInstrument(app, setup, {
    name: "protractor",
    readingLabel: t("Reading of the protractor"),
    handles: [vertex, base, arm],
    lay() {
      if (layOnPendulum() || layOnRamp()) return;
      const [x, y] = camera.toWorld(camera.width * 0.4, camera.height * 0.7);
      const length = ARM / camera.scale;
      vertex.place([x, y]);
      base.place([x + length, y]);
      arm.place([x + length * Math.SQRT1_2, y + length * Math.SQRT1_2]);
    },
    draw(ctx, [[x, y], ...tips]) {
      const [start, stop] = tips.map((tip) => Math.atan2(tip[1] - y, tip[0] - x));
      const sweep = Math.atan2(Math.sin(stop - start), Math.cos(stop - start));
      const shortest = Math.min(...tips.map((tip) => Math.hypot(tip[0] - x, tip[1] - y)));
      const radius = clamp(0.75 * shortest, MIN_RADIUS, MAX_RADIUS);
      drawDial(ctx, [x, y], radius, start, sweep);
      ctx.beginPath();
      ctx.moveTo(...tips[0]);
      ctx.lineTo(x, y);
      ctx.lineTo(...tips[1]);
      ctx.setLineDash([6, 4]);
      ctx.stroke();

      const text = withUnit(formatFixed(toDegrees(Math.abs(sweep)), 1), "°");
      // A narrow wedge has no room for its label, which then stands beside the measuring arm.
      const narrow = Math.abs(sweep) < NARROW;
      const around = narrow ? stop : start + sweep / 2;
      const direction = narrow ? stop + (sweep < 0 ? -Math.PI : Math.PI) / 2 : around;
      const place = { x: x + radius * Math.cos(around), y: y + radius * Math.sin(around) };
      drawLabels(ctx, camera, [{ text, color: theme.colors.ink, direction, ...place }]);
      return text;
    },
  });
}

/** The wedge between the arms, with a mark every five degrees. */
function drawDial(
  ctx: CanvasRenderingContext2D,
  [x, y]: Point,
  radius: number,
  start: number,
  sweep: number,
) {
  const { ink, focus } = theme.colors;
  ctx.beginPath();
  ctx.moveTo(x, y);
  ctx.arc(x, y, radius, start, start + sweep, sweep < 0);
  ctx.fillStyle = focus;
  ctx.globalAlpha = 0.2;
  ctx.fill();
  ctx.globalAlpha = 1;

  const sense = sweep < 0 ? -1 : 1;
  const span = Math.ceil(toDegrees(Math.abs(sweep)) / 5) * 5;
  ctx.beginPath();
  ctx.arc(x, y, radius, start, start + sweep, sweep < 0);
  for (let degrees = 5; degrees < span; degrees += 5) {
    const angle = start + sense * toRadians(degrees);
    const inner = radius - (degrees % 10 === 0 ? 10 : 5);
    ctx.moveTo(x + inner * Math.cos(angle), y + inner * Math.sin(angle));
    ctx.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  ctx.strokeStyle = ink;
  ctx.lineWidth = 1.5;
  ctx.stroke();
}
