/** Moving and turning bodies with all that goes with them, as edits for any moment of a scene. */

import { clamp, distanceBetween, type Point, toWorld } from "../core/math.ts";
import { Refusal } from "../core/refusal.ts";
import type { Scale } from "../core/scale.ts";
import { t } from "../core/text.ts";
import type { BodySpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { Body } from "../room/body.ts";
import { type Operation, updateBody } from "./editor.ts";
import { bearingOf, type Hanger, type Rig, radiusOf } from "./rig.ts";

/** It passes over bodies that the rig lacks. If it `lasts`, the server changes the set-up too. */
export type Plan = ((rig: Rig) => Operation[]) & { lasts?: boolean };

/** A rope whose end is this far out, as a share of its length, is meant to be taut. */
const TAUT = 0.8;
/** Of a radius: what a field's six digits may add to the farthest place. */
const TYPED_EXCESS = 1e-5;

const centreOf = ({ x, y }: Body): Point => [x, y];

function shifted(load: Body[], from: Body, [x, y]: Point) {
  return load.map((body) =>
    updateBody(body.id, { position: [x + (body.x - from.x), y + (body.y - from.y)] }),
  );
}

/** A body's velocity turns too, so that what was sent up a ramp still is. */
function turned(body: Body, [x, y]: Point, turn: number): Partial<BodySpec> {
  const position = toWorld({ x, y, angle: turn }, [body.x - x, body.y - y]);
  const velocity = toWorld({ x: 0, y: 0, angle: turn }, body.fields.velocity);
  return { position, angle: body.angle + turn, ...(velocity.some(Boolean) && { velocity }) };
}

/** @param radius how far from the pivot a body goes that is held by its centre */
function swung({ body, pivot, centred, load }: Hanger, turn: number, radius: number) {
  if (!centred) return load.map((part) => updateBody(part.id, turned(part, pivot, turn)));
  const angle = bearingOf(centreOf(body), pivot) + turn;
  return shifted(load, body, toWorld({ x: pivot[0], y: pivot[1], angle }, [0, -radius]));
}

/** Move some bodies, so that `lead` is at a place. @param alone leaves all others where they are */
export const moveTo =
  (ids: string[], lead: string, position: Point, alone = false): Plan =>
  (rig) => {
    const [from] = rig.find([lead]);
    const bodies = rig.find(ids);
    return from ? shifted(alone ? bodies : rig.carriedBy(bodies), from, position) : [];
  };

/** Swing a hanging body until its centre has this bearing from the pivot. */
export const swingTo =
  (id: string, bearing: number): Plan =>
  (rig) =>
    rig.find([id]).flatMap((body) => {
      const hanger = rig.hangerOf(body);
      if (!hanger) return [];
      return swung(hanger, bearing - bearingOf(centreOf(body), hanger.pivot), radiusOf(hanger));
    });

/** Swing a rod or rope until its end a has this bearing from its end b. */
export const aimJoint =
  (id: string, bearing: number): Plan =>
  (rig) => {
    const joint = rig.joints.find((joint) => joint.id === id);
    const end = joint && rig.looseEndOf(joint);
    if (!end) return [];
    const { hold, pivot } = end;
    const now = joint.a === end.body.id ? bearingOf(hold, pivot) : bearingOf(pivot, hold);
    return swung(end, bearing - now, distanceBetween(hold, pivot));
  };

/** Give bodies their angles. The largest go first, and what turns with one is not turned again. */
export const turnTo =
  (angles: Map<string, number>): Plan =>
  (rig) => {
    const edits = new Map<string, Operation>();
    const bodies = rig.find([...angles.keys()]);
    for (const body of bodies.sort((a, b) => b.outline.radius - a.outline.radius)) {
      if (edits.has(body.id)) continue;
      const angle = angles.get(body.id) as number;
      const { pivot, load } = rig.turning(body);
      for (const part of load) {
        const fields = turned(part, pivot, angle - body.angle);
        const own = part === body && { position: fields.position, angle };
        edits.set(part.id, updateBody(part.id, own || fields));
      }
    }
    return [...edits.values()];
  };

/** How a body hangs, unless it is on a rope that would be slack with the body at `place`. */
export function tautHanger(rig: Rig, body: Body, place: Point) {
  const hanger = rig.hangerOf(body);
  if (!hanger) return null;
  const isNear = distanceBetween(place, hanger.pivot) < TAUT * radiusOf(hanger);
  return isNear && JOINTS[hanger.joint.type].slackens ? null : hanger;
}

/** The bearing at which a hanging body has the coordinate that is new in `wanted`, or is nearest. */
export function bearingFor(hanger: Hanger, wanted: Point) {
  const { body, pivot } = hanger;
  const radius = radiusOf(hanger);
  const place: Point = [...wanted];
  const [changed, ...others] = [0, 1].filter((axis) => wanted[axis] !== centreOf(body)[axis]);
  if (changed !== undefined && others.length === 0) {
    const follows = 1 - changed;
    const along = clamp(wanted[changed] - pivot[changed], -radius, radius);
    // It stays on its side of the pivot. From level with that, it goes right, or down.
    const side = Math.sign(wanted[follows] - pivot[follows]) || (follows === 0 ? 1 : -1);
    place[changed] = pivot[changed] + along;
    place[follows] = pivot[follows] + side * Math.sqrt(radius ** 2 - along ** 2);
  }
  return bearingOf(place, pivot);
}

/** Put a body at a typed place. If it hangs, the other coordinate follows. */
export function typedPlace(rig: Rig, body: Body, position: Point, scale: Scale) {
  const hanger = tautHanger(rig, body, centreOf(body));
  if (!hanger) return moveTo([body.id], body.id, position)(rig);
  const radius = radiusOf(hanger);
  for (const [axis, middle] of hanger.pivot.entries()) {
    if (Math.abs(position[axis] - middle) <= radius * (1 + TYPED_EXCESS)) continue;
    const [low, high] = [middle - radius, middle + radius].map((end) => scale.format(end, "m"));
    const words = t("Its joint reaches only from {low} to {high}.", { low, high });
    throw new Refusal("invalid", words);
  }
  return swingTo(body.id, bearingFor(hanger, position))(rig);
}
