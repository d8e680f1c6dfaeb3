/** The newton meter. The server draws it away steadily, as a practised hand would. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel, strokeLine, traceRoundBox } from "../canvas/draw.ts";
import { clamp, distanceBetween, niceStep, type Point, TURN } from "../core/math.ts";
import { t, tAs } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { plainUnit } from "../core/units.ts";
import type { NewtonMeter } from "../generated/protocol.ts";
import { endsOf, METER_JOINT } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import { command, type Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Graduation } from "./graduation.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

const NEWTONS = plainUnit("N");
/** Metres. One that a hand holds is drawn that long, within these pixels. */
const REAL_LENGTH = 0.25;
const HELD_LENGTHS: [number, number] = [90, 220];
/** As a share of its length. */
const BREADTH = 0.16;
const BENDS = 14;

/** The angle along whatever a block lies on, on whichever side it lies. */
function rightOf(body?: Body) {
  const tilt = body && !body.outline.round ? body.angle : 0;
  return tilt - (Math.PI / 2) * Math.round(tilt / (Math.PI / 2));
}

/** As a run begins. Without a pull, a table that reads the meter would get nothing from it. */
export async function pullIfRead(session: Session) {
  const { lesson, bodies } = session.room;
  const body = bodies.get(lesson.instruments?.meter?.body ?? "");
  const isRead = lesson.table?.columns.some(({ reading }) => reading?.startsWith("meter"));
  if (body && isRead) await command(session, { type: "pull", angle: rightOf(body) });
}

function Face({ apparatus: { room, session, shown }, spec }: Props<NewtonMeter>) {
  const { range, resolution } = spec;
  const { force = null, peak = null, attached = false } = shown?.pull ?? {};
  const body = room.bodies.get(spec.body ?? "");
  // One that a hand holds lets go there.
  const isBeyond = body ? !attached && (peak ?? 0) > range - 2 * resolution : force === range;
  const [gx, gy] = room.settings.gravity;
  const along = rightOf(body);

  async function pull(angle: number | null) {
    const done = await command(session, { type: "pull", angle });
    if (done && angle !== null && room.can("time"))
      command(session, { type: "pause", paused: false });
  }
  const button = (label: string, angle: number | null) => (
    <Button label={label} kind="small" disabled={!room.can("grab")} onClick={() => pull(angle)} />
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
            {body && peak !== null && <path class="peak" d={`M${x(peak)} 22l-5-10h10z`} />}
            <path class="pointer" d={`M${x(force ?? 0)} 34V22l-6-14h12l-6 14`} />
          </>
        )}
      </Graduation>
      <div class="row">
        <span class="digits large" role="timer" aria-label={t("Force on the meter")}>
          {display(force, resolution, NEWTONS)}
        </span>
        <span class="muted meter-peak">
          {isBeyond
            ? t("Beyond its range")
            : body && t("Peak {force}", { force: display(peak, resolution, NEWTONS) })}
        </span>
      </div>
      {body && (
        <div class="row">
          {attached ? (
            button(t("Let go"), null)
          ) : (
            <>
              {button(t("Pull left"), along + Math.PI)}
              {button(tAs("verb", "Lift"), gx || gy ? Math.atan2(-gy, -gx) : Math.PI / 2)}
              {button(t("Pull right"), along)}
            </>
          )}
        </div>
      )}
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
    return { body: id, joint: null, range, resolution: Number((range / 100).toPrecision(3)) };
  },
  readings({ apparatus: { shown } }) {
    const { force = null, peak = null } = shown?.pull ?? {};
    return [
      { name: "meter", label: t("Force on the meter"), unit: "N", value: force },
      { name: "meter.peak", label: t("Peak force"), unit: "N", value: peak },
    ];
  },
  draw(ctx, camera, props) {
    const line = lineOf(props, camera);
    if (!line) return;
    const { spec, apparatus } = props;
    const { force = 0, attached = false } = apparatus.shown?.pull ?? {};
    const [[x, y], { angle, length }] = [line.from, line];
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(angle);
    drawMeter(ctx, length, attached ? force / spec.range : 0);
    ctx.restore();
    if (!attached) return;
    const [cos, sin, clear] = [Math.cos(angle), Math.sin(angle), (BREADTH * length) / 2 + 6];
    const isUpright = Math.abs(sin) > Math.abs(cos);
    drawLabel(
      ctx,
      display(force, spec.resolution, NEWTONS),
      x + (cos * length) / 2 + (isUpright ? clear : 0),
      y + (sin * length) / 2 - (isUpright ? 0 : clear + 7),
      { align: isUpright ? "left" : "center" },
    );
  },
};

/** Where it lies on the screen, from its hook to its ring. */
function lineOf({ apparatus: { room }, spec }: Props<NewtonMeter>, camera: Camera) {
  const joint = room.joints.get(spec.joint ?? METER_JOINT);
  const body = room.bodies.get(spec.body ?? "");
  // Until it is pulled, it waits at the body's right.
  const waiting = body && [0, body.outline.width].map((x): Point => [body.x + x, body.y]);
  const ends = joint ? endsOf(joint, room.bodies) : waiting;
  if (!ends) return null;
  const [[x, y], to] = ends.map((end) => camera.toScreen(end));
  const angle = Math.atan2(to[1] - y, to[0] - x);
  if (!body) return { from: [x, y], angle, length: distanceBetween([x, y], to) };
  const { width, height } = body.outline;
  const turn = angle + body.angle;
  const across = Math.min(width / Math.abs(Math.cos(turn)), height / Math.abs(Math.sin(turn)));
  const edge = (across * camera.scale) / 2;
  const from = [x + edge * Math.cos(angle), y + edge * Math.sin(angle)];
  return { from, angle, length: clamp(REAL_LENGTH * camera.scale, ...HELD_LENGTHS) };
}

/** Along x: a clear tube with its marks, and in it the spring, drawn out by a share of its range. */
function drawMeter(ctx: CanvasRenderingContext2D, length: number, share: number) {
  const { ink, surface, bodies, danger } = theme.colors;
  const half = (BREADTH * length) / 2;
  const [start, full, zero, end] = [0.16, 0.24, 0.66, 0.88].map((part) => part * length);
  const [ring, pointer] = [(length - end) / 2, zero + share * (full - zero)];
  const thin = { color: ink, width: 1 };
  traceRoundBox(ctx, { x: start, y: -half, width: end - start, height: 2 * half }, half / 2);
  ctx.fillStyle = surface;
  ctx.fill();
  ctx.save();
  ctx.clip();
  ctx.fillStyle = bodies[2];
  for (const x of [start, end - 0.05 * length]) ctx.fillRect(x, -half, 0.05 * length, 2 * half);
  ctx.restore();
  Object.assign(ctx, { strokeStyle: ink, lineWidth: 1.5 });
  ctx.stroke();
  ctx.beginPath();
  ctx.arc(end + ring, 0, ring, 0, TURN);
  ctx.stroke();
  strokeLine(ctx, [0, 0], [pointer, 0], { color: ink, width: 2 });
  for (let mark = 0; mark <= 10; mark++) {
    const x = zero + (mark / 10) * (full - zero);
    strokeLine(ctx, [x, -half], [x, -half * (mark % 5 ? 0.65 : 0.4)], thin);
  }
  ctx.beginPath();
  for (let bend = 0; bend <= BENDS; bend++) {
    const x = pointer + (bend / BENDS) * (end - 0.05 * length - pointer);
    ctx.lineTo(x, (bend % 2 ? 0.55 : -0.25) * half);
  }
  ctx.stroke();
  strokeLine(ctx, [pointer, -half], [pointer, half], { color: danger, width: 3 });
}
