/** What holds, hangs from and rests on what, at one moment of a scene. */

import { distanceBetween, type Point } from "../core/math.ts";
import type { Scene } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import { type Bodies, endsOf, type Joint } from "../joints/joint.ts";
import { Body } from "../room/body.ts";
import { isSeatedOn } from "./seating.ts";

/** A body that is put down by eye misses its support by up to this share of its smaller side. */
const RESTING_GAP = 0.1;

/** One end of a joint, with all that would swing with it about the other. */
export interface Hanger {
  joint: Joint;
  body: Body;
  pivot: Point;
  /** Where the joint holds the body. */
  hold: Point;
  /** If it holds the centre, the body does not turn as it swings. */
  centred: boolean;
  load: Body[];
}

export const reachOf = (joint: Joint) => JOINTS[joint.type].reach?.(joint) ?? null;
const isPin = (joint: Joint) => reachOf(joint) === 0;
const holdsCentre = (joint: Joint, { id }: Body) =>
  !JOINTS[joint.type].rigid && String(joint.a === id ? joint.anchor_a : joint.anchor_b) === "0,0";

export class Rig {
  /** Those that keep a distance, by body. */
  #held = new Map<string | null, Joint[]>();
  #carried = new Map<string, Body[]>();

  constructor(
    readonly bodies: Bodies,
    readonly joints: Joint[],
    readonly gravity: Point = [0, 0],
  ) {
    for (const joint of joints.filter((joint) => reachOf(joint) !== null)) {
      for (const id of [joint.a, joint.b]) {
        if (id) this.#held.set(id, [...this.#jointsOf(id), joint]);
      }
    }
  }

  static of({ bodies, joints, gravity }: Scene) {
    const posed = bodies.map((fields): [string, Body] => {
      const body = new Body(fields.id as string, fields);
      body.aim(...fields.position, fields.angle);
      return [body.id, body];
    });
    return new Rig(new Map(posed), joints as Joint[], gravity);
  }

  /** Those of them that are here. */
  find(ids: string[]) {
    return ids.flatMap((id) => this.bodies.get(id) ?? []);
  }

  /** These bodies and the free ones that are hinged to them. */
  assembly(bodies: Body[]) {
    return this.#linked(bodies, isPin).bodies;
  }

  /** The same, with whatever rests on the fixed ones. */
  carriedBy(bodies: Body[]) {
    const key = JSON.stringify(bodies.map(({ id }) => id));
    const carried = this.#carried.get(key) ?? this.assembly([...bodies, ...this.#riders(bodies)]);
    this.#carried.set(key, carried);
    return carried;
  }

  /** All that rods, ropes and hinges join to a free body. */
  linkageOf(body: Body) {
    const { bodies, anchored } = this.#linked([body], () => true);
    const joints = [...new Set(bodies.flatMap(({ id }) => this.#jointsOf(id)))];
    return { bodies, joints, anchored };
  }

  /** The upright fixed boxes that reach up to a larger fixed body, each with its top. */
  postsUnder(support: Body) {
    if (!support.fixed || this.gravity[0] !== 0 || this.gravity[1] >= 0) return [];
    return [...this.bodies.values()].flatMap((post) => {
      const [width, height] = post.fields.size ?? [0, 0];
      const top: Point = [post.x, post.y + height / 2];
      const isPost = post.fixed && post.angle === 0 && height > width;
      const holds = () =>
        post.outline.radius < support.outline.radius &&
        support.distanceTo(...top) <= width / 2 &&
        support.distanceTo(post.x, post.y - height / 2) > width / 2;
      return isPost && holds() ? { post, top } : [];
    });
  }

  /** The point about which a body turns, and what turns with it. A wheel turns by itself. */
  turning(body: Body): { pivot: Point; load: Body[] } {
    const hanger = this.hangerOf(body);
    if (hanger && !hanger.centred) return { pivot: hanger.hold, load: hanger.load };
    const offCentre = (joint: Joint, from: Body) =>
      isPin(joint) && !(from === body && holdsCentre(joint, body));
    const load = body.fixed ? this.carriedBy([body]) : this.#linked([body], offCentre).bodies;
    return { pivot: [body.x, body.y], load };
  }

  /** The one joint by which a body hangs from something that cannot move. */
  hangerOf(body: Body) {
    for (const joint of body.fixed ? [] : this.#jointsOf(body.id)) {
      if (JOINTS[joint.type].rigid || (isPin(joint) && holdsCentre(joint, body))) continue;
      const support = this.#across(joint, body);
      const isHeld = !support || support.fixed || this.#side(joint, support).anchored;
      if (isHeld && !this.#side(joint, body).anchored) return this.#hanger(joint, body);
    }
    return null;
  }

  /** The end that gives way when a joint is swung: one that nothing else holds, if there is one. */
  looseEndOf(joint: Joint) {
    const free = this.find([joint.a, joint.b ?? ""]).filter(({ fixed }) => !fixed);
    const body = free.find((end) => !this.#side(joint, end).anchored) ?? free[0];
    return body ? this.#hanger(joint, body) : null;
  }

  #hanger(joint: Joint, body: Body): Hanger {
    const ends = endsOf(joint, this.bodies) as [Point, Point];
    const [hold, pivot] = joint.a === body.id ? ends : [ends[1], ends[0]];
    const side = this.#side(joint, body);
    const isLoose = !side.anchored && !side.bodies.includes(this.#across(joint, body) as Body);
    const load = isLoose ? side.bodies : this.assembly([body]);
    return { joint, body, pivot, hold, centred: holdsCentre(joint, body), load };
  }

  #jointsOf(id: string) {
    return this.#held.get(id) ?? [];
  }

  /** Nothing for the world. */
  #across({ a, b }: Joint, from: Body) {
    return this.bodies.get((a === from.id ? b : a) ?? "");
  }

  #side(cut: Joint, body: Body) {
    return this.#linked([body], (joint) => joint !== cut);
  }

  /** The free bodies that such joints lead to, and whether any leads to something fixed. */
  #linked(seeds: Body[], follows: (joint: Joint, from: Body) => boolean) {
    const found = new Set(seeds);
    let anchored = false;
    for (const body of found) {
      for (const joint of this.#jointsOf(body.id).filter((joint) => follows(joint, body))) {
        const other = this.#across(joint, body);
        if (other?.fixed === false) found.add(other);
        else anchored = true;
      }
    }
    return { bodies: [...found], anchored };
  }

  #riders(bodies: Body[]) {
    const strength = Math.hypot(...this.gravity);
    const down = this.gravity.map((part) => part / strength) as Point;
    const found = new Set(strength > 0 ? bodies.filter(({ fixed }) => fixed) : []);
    for (const support of found) {
      for (const body of this.bodies.values()) {
        // A stop goes with its ramp, but a ramp does not go with the post under it.
        const stays = body.fixed && body.outline.radius >= support.outline.radius;
        if (stays || found.has(body) || !restsOn(body, support, down)) continue;
        for (const part of this.assembly([body])) found.add(part);
      }
    }
    return found;
  }
}

/** It does if a little lower it would be in the support, and somewhat higher it would be clear. */
function restsOn(body: Body, support: Body, [downX, downY]: Point) {
  if (support.fields.points) return isSeatedOn(body, support);
  const gap = RESTING_GAP * Math.min(body.outline.width, body.outline.height);
  const apart = Math.hypot(body.x - support.x, body.y - support.y);
  if (apart > body.outline.radius + support.outline.radius + gap) return false;
  const meets = (drop: number) => overlaps(body, [drop * downX, drop * downY], support);
  return meets(gap) && !meets(-3 * gap);
}

/** Whether a body, once shifted, has a corner or its rim in another, or the other way round. */
function overlaps(body: Body, [dx, dy]: Point, other: Body) {
  const reaches = (from: Body, into: Body, sign: number) =>
    (from.outline.round ? [[from.x, from.y]] : from.corners).some(
      ([x, y]) =>
        into.distanceTo(x + sign * dx, y + sign * dy) <=
        (from.outline.round ? from.outline.radius : 0),
    );
  return reaches(body, other, 1) || reaches(other, body, -1);
}

/** Counter-clockwise from straight down. */
export const bearingOf = ([x, y]: Point, [pivotX, pivotY]: Point) =>
  Math.atan2(x - pivotX, pivotY - y);

/** Of the circle on which a hanging body's centre swings. */
export const radiusOf = ({ joint, body, pivot, centred }: Hanger) =>
  centred ? (reachOf(joint) ?? 0) : distanceBetween([body.x, body.y], pivot);
