/** The newton meter. The server draws it away steadily, as a practised hand would. */

import { drawLabel, strokeLine, traceRoundBox } from "../canvas/draw.ts";
import { niceStep } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { plainUnit } from "../core/units.ts";
import type { NewtonMeter } from "../generated/protocol.ts";
import { METER_JOINT } from "../joints/joint.ts";
import { command } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Graduation } from "./graduation.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

const NEWTONS = plainUnit("N");
/** Pixels, of the meter on the scene. */
const [CORD, CASE, CASE_WIDTH] = [14, 56, 16];

function Face({ apparatus: { room, session, shown }, spec }: Props<NewtonMeter>) {
  const { range, resolution } = spec;
  const { force = null, peak = null, attached = false } = shown?.pull ?? {};
  const body = room.bodies.get(spec.body);
  const [gx, gy] = room.settings.gravity;
  // Along whatever a block lies on, on whichever side it lies.
  const tilt = body && !body.outline.round ? body.angle : 0;
  const along = tilt - (Math.PI / 2) * Math.round(tilt / (Math.PI / 2));

  async function pull(angle: number | null) {
    const done = await command(session, { type: "pull", angle });
    if (done && angle !== null && room.can("time"))
      command(session, { type: "pause", paused: false });
  }
  const button = (label: string, angle: number | null) => (
    <Button
      label={label}
      kind="small"
      disabled={!body || !room.can("grab")}
      onClick={() => pull(angle)}
    />
  );

  return (
    <>
      <Graduation
        label={t("The meter’s scale")}
        middle={range / 2}
        span={1.14 * range}
        length={range}
        resolution={resolution}
        unit={NEWTONS}
      >
        {(x) => (
          <>
            {peak !== null && <path class="peak" d={`M${x(peak)} 22l-5-10h10z`} />}
            <path class="pointer" d={`M${x(force ?? 0)} 34V22l-6-14h12l-6 14`} />
          </>
        )}
      </Graduation>
      <div class="row">
        <span class="digits large" role="timer" aria-label={t("Force on the meter")}>
          {display(force, resolution, NEWTONS)}
        </span>
        <span class="muted meter-peak">
          {peak !== null && !attached && peak > range - 2 * resolution
            ? t("Beyond its range")
            : t("Peak {force}", { force: display(peak, resolution, NEWTONS) })}
        </span>
      </div>
      <div class="row">
        {attached ? (
          button(t("Let go"), null)
        ) : (
          <>
            {button(t("Pull left"), along + Math.PI)}
            {button(t("Lift"), gx || gy ? Math.atan2(-gy, -gx) : Math.PI / 2)}
            {button(t("Pull right"), along)}
          </>
        )}
      </div>
    </>
  );
}

export const meter: Instrument<NewtonMeter> = {
  label: t("Newton meter"),
  icon: INSTRUMENT_ICONS.meter,
  hint: t("Click the body that is to be pulled."),
  settings: [
    { field: "range", label: t("Range"), unit: "N" },
    { field: "resolution", label: t("Resolution"), unit: "N" },
  ],
  Face,
  forBody({ id, fields }, { settings }) {
    const range = niceStep(1.1 * (fields.mass ?? 1) * (Math.hypot(...settings.gravity) || 1));
    return { body: id, range, resolution: Number((range / 100).toPrecision(3)) };
  },
  readings({ apparatus: { shown } }) {
    const { force = null, peak = null } = shown?.pull ?? {};
    return [
      { name: "meter", label: t("Force on the meter"), unit: "N", value: force },
      { name: "meter.peak", label: t("Peak force"), unit: "N", value: peak },
    ];
  },
  draw(ctx, camera, { apparatus: { room, shown }, spec }) {
    const [body, hand] = [room.bodies.get(spec.body), room.joints.get(METER_JOINT)?.anchor_b];
    if (!body || !hand) return;
    const angle = Math.atan2(hand[1] - body.y, hand[0] - body.x);
    const { width, height } = body.outline;
    const turn = angle - body.angle;
    const edge = Math.min(width / Math.abs(Math.cos(turn)), height / Math.abs(Math.sin(turn))) / 2;
    const { force = 0 } = shown?.pull ?? {};
    const start = edge * camera.scale + CORD + (force / spec.range) * (CASE - CORD);
    const [x, y] = camera.toScreen([body.x, body.y]);
    const { ink, bodies, danger } = theme.colors;
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(-angle);
    strokeLine(ctx, [edge * camera.scale, 0], [start + CASE + CORD, 0], { color: ink, width: 2 });
    traceRoundBox(ctx, { x: start, y: -CASE_WIDTH / 2, width: CASE, height: CASE_WIDTH }, 5);
    ctx.fillStyle = bodies[4];
    ctx.fill();
    ctx.stroke();
    ctx.beginPath();
    ctx.arc(start + CASE + CORD + 6, 0, 6, 0, 2 * Math.PI);
    ctx.stroke();
    const needle = edge * camera.scale + CASE + CORD / 2;
    strokeLine(ctx, [needle, -CASE_WIDTH / 2], [needle, CASE_WIDTH / 2], {
      color: danger,
      width: 3,
    });
    ctx.restore();
    const [along, aside] = [start + CASE / 2, 2 * CASE_WIDTH * Math.abs(Math.sin(angle))];
    if (!shown) return;
    const text = display(force, spec.resolution, NEWTONS);
    const above = 1.3 * CASE_WIDTH * Math.abs(Math.cos(angle));
    drawLabel(ctx, text, x + along * Math.cos(angle) + aside, y - along * Math.sin(angle) - above);
  },
};
