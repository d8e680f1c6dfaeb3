/** The frame of reference: the body, or the centre of mass, that the view and velocities go with. */

import type { Point } from "../core/math.ts";
import { watch } from "../core/observable.ts";
import { t } from "../core/text.ts";
import type { ReadoutReply } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import { CENTER_OF_MASS } from "./data/channels.ts";
import type { Bench } from "./index.tsx";

/** In a larger scene the other bodies are reached by selecting them. */
const LISTED = 30;

/** What motion can be taken from. Null is the scene itself. */
export function frameOptions({
  app: { room, selection },
  setup,
}: Bench): [string | null, string][] {
  const ids = [...[...room.bodies.keys()].slice(0, LISTED), ...selection.bodies.slice(0, 1)];
  const bodies = new Set(
    setup.frame && setup.frame !== CENTER_OF_MASS ? [...ids, setup.frame] : ids,
  );
  return [
    [null, t("The scene")],
    [CENTER_OF_MASS, t("Centre of mass")],
    ...[...bodies].map((id): [string, string] => [id, room.nameOf(id)]),
  ];
}

/** Where it is drawn now. The poses give that more smoothly than readouts would. */
export function originOf(room: Room, frame: string | null): Point | null {
  if (frame !== CENTER_OF_MASS) {
    const body = room.bodies.get(frame ?? "");
    return body?.placed ? [body.x, body.y] : null;
  }
  let [x, y, total] = [0, 0, 0];
  for (const body of room.bodies.values()) {
    const mass = body.fixed ? 0 : (body.fields.mass ?? NaN);
    [x, y, total] = [x + mass * body.x, y + mass * body.y, total + mass];
  }
  return Number.isFinite(x / total) ? [x / total, y / total] : null;
}

/** The readout with its bodies' velocities and momenta as they are in the frame. */
function seenFrom(frame: string | null, readout: ReadoutReply): ReadoutReply {
  if (frame === null || !readout.bodies) return readout;
  const own = readout.bodies.find(({ id }) => id === frame)?.values;
  const origin = frame === CENTER_OF_MASS ? readout.system : own;
  const [originX, originY] = [origin?.vx ?? NaN, origin?.vy ?? NaN];
  const bodies = readout.bodies.map((body) => {
    const { values, vectors, fields } = body;
    const [vx, vy] = [(values.vx ?? NaN) - originX, (values.vy ?? NaN) - originY];
    const mass = fields.fixed ? 0 : (fields.mass ?? NaN);
    const [px, py, speed] = [mass * vx, mass * vy, Math.hypot(vx, vy)];
    const moved = Object.entries({ vx, vy, speed, px, py, momentum: mass * speed });
    // What is withheld stays so.
    const told = moved.filter(([name]) => values[name] != null);
    const arrow = (x: number, y: number): Point => (Number.isNaN(x + y) ? [0, 0] : [x, y]);
    return {
      ...body,
      values: { ...values, ...Object.fromEntries(told) },
      vectors: { ...vectors, velocity: arrow(vx, vy), momentum: arrow(px, py) },
    };
  });
  return { ...readout, bodies };
}

export function mountFrame({ app: { room, view, camera, press }, setup, readouts }: Bench) {
  readouts.serve(() => {
    const { frame } = setup;
    return frame !== null && (frame === CENTER_OF_MASS ? { system: true } : { bodies: [frame] });
  });
  readouts.adapt = (readout) => seenFrom(setup.frame, readout);

  let before: { origin: Point | null; moment: number } | null = null;
  watch(
    () => setup.frame,
    (frame) => {
      if (before && frame === null) camera.fit();
      before = null;
    },
  );
  view.on("pose", () => {
    if (setup.frame === null) return;
    const origin = originOf(room, setup.frame);
    if (!origin && before?.origin && setup.frame !== CENTER_OF_MASS) {
      setup.frame = null; // Its body has gone.
      return;
    }
    // A drag in a paused scene leaves the view alone, or it would never catch its body.
    const isHeld = press.active && before?.moment === room.moment;
    if (origin && !before?.origin) camera.centerOn(...origin);
    else if (origin && before?.origin && !isHeld) {
      const [x, y] = camera.toWorld(camera.width / 2, camera.height / 2);
      camera.centerOn(x + origin[0] - before.origin[0], y + origin[1] - before.origin[1]);
    }
    before = { origin, moment: room.moment };
  });
}
