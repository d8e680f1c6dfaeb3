/** Puts a body in a circular orbit. */

import { type Point, TURN } from "../core/math.ts";
import { t } from "../core/text.ts";
import { formatIn, timeUnit } from "../core/units.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import { toast, toastError } from "../ui/toast.tsx";
import { type Editor, newGesture, type Operation, updateBody } from "./editor.ts";
import type { Placer } from "./placer.ts";
import type { Rig } from "./rig.ts";

const NEWTONS_CONSTANT = 6.6743e-11;
/** Seconds of watching. Nobody waits for an orbit that takes longer. */
const LONGEST_PERIOD = 1200;
export const ORBIT_HINT = t("Click a body to send it round a heavier one, on a circle.");

const massOf = ({ fields }: Body) => fields.mass ?? 0;
const distance = (a: Body, b: Body) => Math.hypot(a.x - b.x, a.y - b.y);

/** The one with the strongest tide, M/r³. The Sun pulls the Moon harder than the Earth does. */
function primaryOf(body: Body, rig: Rig) {
  const others = [...rig.bodies.values()].filter((other) => distance(body, other) > 0);
  const heavier = others.filter((other) => massOf(other) >= massOf(body));
  const tide = (other: Body) => massOf(other) / distance(body, other) ** 3;
  return (heavier.length > 0 ? heavier : others).sort((a, b) => tide(b) - tide(a))[0];
}

/** A free primary goes round the common centre too, which moves on as the primary did. */
function orbitOf(id: string, rig: Rig, constant: number) {
  const [body] = rig.find([id]);
  const primary = body && primaryOf(body, rig);
  if (!primary || !massOf(primary) || !massOf(body)) return null;
  const [dx, dy, radius] = [body.x - primary.x, body.y - primary.y, distance(body, primary)];
  const total = massOf(primary) + (primary.fixed ? 0 : massOf(body));
  const share = primary.fixed ? 0 : massOf(body) / total;
  const speed = Math.sqrt((constant * total) / radius);
  const own = primary.fields.velocity;
  const before = body.fields.velocity.map((part, axis) => part - own[axis]);
  const sense = dx * before[1] - dy * before[0] < 0 ? -1 : 1;
  const after = [-dy, dx].map((part) => (sense * speed * part) / radius);
  // A pair that is bound already keeps the motion of its centre, so a second press changes nothing.
  const isBound = Math.hypot(...before) < Math.SQRT2 * speed;
  const moving = (by: number) =>
    own.map(
      (part, axis) => part + (isBound ? share * before[axis] : 0) + by * after[axis],
    ) as Point;
  const edits = [updateBody(id, { velocity: moving(1 - share) })];
  if (!primary.fixed) edits.push(updateBody(primary.id, { velocity: moving(-share) }));
  return { edits, primary, period: (TURN * radius) / speed };
}

/** It also lets bodies attract each other, and takes away the gravity of a floor. */
export async function putInOrbit(
  { room, selection }: App,
  editor: Editor,
  placer: Placer,
  id: string,
) {
  const { forces, gravity } = room.settings;
  const pulls = forces.filter(({ type }) => type === "gravitation");
  const constant = pulls.length
    ? pulls.reduce((sum, force) => sum + (force.constant ?? NaN), 0)
    : NEWTONS_CONSTANT;
  const space: Operation[] = [];
  if (pulls.length === 0) space.push({ op: "add_force", fields: { type: "gravitation" } });
  if (gravity.some(Boolean)) space.push({ op: "update_world", fields: { gravity: [0, 0] } });
  selection.set([id]);
  try {
    const orbit = orbitOf(id, (await placer.readAhead()).now, constant);
    if (!orbit || !Number.isFinite(orbit.period))
      return toast(t("An orbit needs another body to go round, with a known mass and pull."));
    const gesture = newGesture();
    await editor.apply(space, gesture);
    await placer.perform(
      () => (rig) => orbitOf(id, rig, constant)?.edits ?? [],
      "velocity",
      gesture,
    );
    const words = {
      name: room.nameOf(id),
      other: room.nameOf(orbit.primary.id),
      period: formatIn(orbit.period, timeUnit(orbit.period / 4)),
    };
    const isSlow = orbit.period > LONGEST_PERIOD * room.scale.time;
    toast(
      isSlow
        ? t("{name} takes {period} to go round {other}. Give that more mass, and try again.", words)
        : t("{name} now goes round {other} in {period}.", words),
    );
  } catch (error) {
    toastError(error);
  }
}
