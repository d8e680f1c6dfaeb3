/** Moving and turning bodies with all that goes with them, as edits for any moment of a scene. */

import { clamp, distanceBetween, type Point, type Pose, toWorld } from "../core/math.ts";
import { Refusal } from "../core/refusal.ts";
import type { Scale } from "../core/scale.ts";
import { t } from "../core/text.ts";
import type { BodySpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { Body } from "../room/body.ts";
import { type Operation, updateBody } from "./editor.ts";
import { pullLinkage } from "./linkage.ts";
import { bearingOf, type Hanger, type Rig, radiusOf, reachOf } from "./rig.ts";
import { railUnder, type Seat, seatAt } from "./seating.ts";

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

/** These edits, and those by which the posts under what they move still reach it from their feet. */
function propped(rig: Rig, edits: Operation[]) {
  const moves = new Map(edits.flatMap((e) => (e.op === "update_body" ? [[e.id, e.fields]] : [])));
  const more = rig.find([...moves.keys()]).flatMap((support) => {
    const { position, angle = support.angle } = moves.get(support.id) as Partial<BodySpec>;
    const [x, y] = position ?? centreOf(support);
    return rig.postsUnder(support).flatMap(({ post, top }) => {
      const [topX, topY] = toWorld({ x, y, angle }, support.toLocal(top));
      const { width, height: old } = post.outline;
      const foot = top[1] - old;
      // One that is no taller than it is wide would not be known as a post again.
      const height = Math.max(topY - foot, 1.01 * width);
      const fields: Partial<BodySpec> = {
        position: [topX, topY - height / 2],
        size: [width, height],
      };
      return moves.has(post.id) ? [] : updateBody(post.id, fields);
    });
  });
  return [...edits, ...more];
}

/** Move some bodies, so that `lead` is at a place. @param alone leaves all others where they are */
export const moveTo =
  (ids: string[], lead: string, position: Point, alone = false): Plan =>
  (rig) => {
    const [from] = rig.find([lead]);
    const bodies = rig.find(ids);
    if (!from) return [];
    if (alone) return shifted(bodies, from, position);
    return propped(rig, shifted(rig.carriedBy(bodies), from, position));
  };

/** Whether a rod or a rope bears on where a body can go. */
export const isLinked = (rig: Rig, body: Body) =>
  !body.fixed && rig.linkageOf(body).joints.some(reachOf);

function pulled(rig: Rig, body: Body, wanted: (number | null)[]) {
  const { bodies, joints, anchored } = rig.linkageOf(body);
  if (anchored || joints.some(({ type }) => JOINTS[type].slackens)) {
    return pullLinkage(rig, body, wanted);
  }
  const [dx, dy] = centreOf(body).map((now, axis) => (wanted[axis] ?? now) - now);
  return new Map(bodies.map((b) => [b, { x: b.x + dx, y: b.y + dy, angle: b.angle }]));
}

const posed = (poses: Map<Body, Pose>) =>
  [...poses].map(([{ id }, { x, y, angle }]) => updateBody(id, { position: [x, y], angle }));

/** Bring a linked body as near to a place as its joints allow. A null coordinate follows. */
export const pullTo =
  (id: string, wanted: (number | null)[]): Plan =>
  (rig) =>
    rig.find([id]).flatMap((body) => posed(pulled(rig, body, wanted)));

/** The same, but it is refused unless the body gets there. */
export function pullAllTheWay(rig: Rig, body: Body, position: Point, scale: Scale) {
  const wanted = position.map((part, axis) => (part === centreOf(body)[axis] ? null : part));
  const poses = pulled(rig, body, wanted);
  const { x, y } = poses.get(body) as Pose;
  const missed = Math.hypot((wanted[0] ?? x) - x, (wanted[1] ?? y) - y);
  if (missed <= TYPED_EXCESS * scale.length) return posed(poses);
  const words = t("Its joints do not let it go there. With “Move alone” they are fitted to it.");
  throw new Refusal("invalid", words);
}

/** Set a body on a track, with what is hinged to it. Its velocity turns as it does. */
export const sitAt =
  (id: string, { position: [x, y], angle }: Seat): Plan =>
  (rig) =>
    rig.find([id]).flatMap((body) =>
      rig.assembly([body]).map((part) => {
        const fields = turned(part, centreOf(body), angle - body.angle);
        const [dx, dy] = (fields.position as Point).map((at, axis) => at - centreOf(body)[axis]);
        return updateBody(part.id, { ...fields, position: [x + dx, y + dy] });
      }),
    );

/** A body on a track goes along it to a place of which one coordinate is new, if the track has one. */
export function slideTo(rig: Rig, body: Body, place: Point): Plan | null {
  const [axis, ...others] = [0, 1].filter((axis) => place[axis] !== centreOf(body)[axis]);
  const rail = axis !== undefined && others.length === 0 && railUnder(rig.bodies, body);
  const seat = rail && seatAt(rail, body, axis, place[axis]);
  return seat ? sitAt(body.id, seat) : null;
}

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
    return propped(rig, [...edits.values()]);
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

/** Put a body at a typed place. If it hangs or is on a track, the other coordinate follows. */
export function typedPlace(rig: Rig, body: Body, position: Point, scale: Scale, alone: boolean) {
  if (alone || !(isLinked(rig, body) || rig.hangerOf(body))) {
    const along = !alone && slideTo(rig, body, position);
    return (along || moveTo([body.id], body.id, position, alone))(rig);
  }
  const hanger = tautHanger(rig, body, centreOf(body));
  if (!hanger) return pullAllTheWay(rig, body, position, scale);
  const radius = radiusOf(hanger);
  for (const [axis, middle] of hanger.pivot.entries()) {
    if (Math.abs(position[axis] - middle) <= radius * (1 + TYPED_EXCESS)) continue;
    const [low, high] = [middle - radius, middle + radius].map((end) => scale.format(end, "m"));
    const words = t("Its joint reaches only from {low} to {high}.", { low, high });
    throw new Refusal("invalid", words);
  }
  return swingTo(body.id, bearingFor(hanger, position))(rig);
}
