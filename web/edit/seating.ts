/** Setting a body on a track, so that it just touches and lies along it. */

import {
  distanceBetween,
  midpoint,
  type Point,
  type Pose,
  toLocal,
  toWorld,
} from "../core/math.ts";
import type { BodySpec } from "../generated/protocol.ts";
import type { Bodies } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import { type Arc, headingOf, nearestSpot, stepped, wrapped } from "../shapes/arcs.ts";
import type { Outline } from "../shapes/shape.ts";
import { Track } from "../shapes/track.ts";
import { type Operation, updateBody } from "./editor.ts";

export type Seat = Pick<BodySpec, "position" | "angle">;
type Rider = Pose & { outline: Outline };
type Rail = Pose & { outline: Track };

/** Of a rider's size: frames are rounded, so what is this near its seat is on it. */
const SEATED = 0.02;
/** Each round leaves a small share of the misfit of a face that is short beside the bend. */
const FITTING_ROUNDS = 12;
const FACE_SAMPLES = 32;
const HALVINGS = 50;
const QUARTER = Math.PI / 2;

const isRail = (body: Body): body is Body & Rail => body.outline instanceof Track;
export const hasTrack = (bodies: Bodies) => [...bodies.values()].some(isRail);

/** How far a point is from the line, on the side that `up` points to. */
function heightOver(arcs: Arc[], point: Point, up: number) {
  const { left, heading } = nearestSpot(arcs, point);
  return left * Math.sign(Math.cos(heading + QUARTER - up));
}

/** The faces on which an outline can lie: pairs of corners with all others on their left. */
function facesOf(corners: Point[]) {
  const isLeft = ([x0, y0]: Point, [x1, y1]: Point, [x, y]: Point) =>
    (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) >= -1e-9 * ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  return corners.flatMap((from) =>
    corners
      .filter((to) => to !== from && corners.every((other) => isLeft(from, to, other)))
      .map((to) => [from, to]),
  );
}

/** In the track's frame. The face that looks most towards the track is laid on it. */
function laid(arcs: Arc[], { corners }: Outline, angle: number, foot: Point, up: number): Pose {
  const askew = ([from, to]: Point[]) => wrapped(up - QUARTER - angle - headingOf(from, to));
  // A long face is the likelier to be meant: a plank on a steep ramp does not stand on its end.
  const merit = (face: Point[]) => Math.cos(askew(face)) * distanceBetween(face[0], face[1]);
  const [face] = facesOf(corners).sort((a, b) => merit(b) - merit(a));
  const [x, y] = stepped(
    foot,
    up,
    -toLocal({ x: 0, y: 0, angle: headingOf(face[0], face[1]) }, face[0])[1],
  );
  const pose = { x, y, angle: angle + askew(face) };
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const ends = () => face.map((corner) => toWorld(pose, corner));
    const [first, last] = ends().map((end) => heightOver(arcs, end, up));
    const middle = midpoint(...(ends() as [Point, Point]));
    const turn = (first - last) / distanceBetween(face[0], face[1]);
    const about = { x: middle[0], y: middle[1], angle: turn };
    [pose.x, pose.y] = toWorld(about, [pose.x - middle[0], pose.y - middle[1]]);
    pose.angle += turn;
    const [from, to] = ends();
    const heights = Array.from({ length: FACE_SAMPLES + 1 }, (_, index) => {
      const along = (distanceBetween(from, to) * index) / FACE_SAMPLES;
      return heightOver(arcs, stepped(from, headingOf(from, to), along), up);
    });
    [pose.x, pose.y] = stepped([pose.x, pose.y], up, -Math.min(...heights));
  }
  return pose;
}

/**
 * Where a body would sit on the nearest part of a track.
 * @param blur a centre that is this near the line goes on top of it, and any other stays on its side
 */
function seatOn(rail: Rail, rider: Rider, blur = 0): Seat {
  const { arcs } = rail.outline;
  const { at, heading, left, distance } = nearestSpot(arcs, toLocal(rail, [rider.x, rider.y]));
  const side = distance > blur ? left : Math.cos(heading + rail.angle);
  const up = heading + (side < 0 ? -QUARTER : QUARTER);
  if (rider.outline.round) {
    return { position: toWorld(rail, stepped(at, up, rider.outline.radius)), angle: rider.angle };
  }
  const { x, y, angle } = laid(arcs, rider.outline, rider.angle - rail.angle, at, up);
  return { position: toWorld(rail, [x, y]), angle: angle + rail.angle };
}

const railsNear = (bodies: Bodies, { x, y, outline }: Rider, reach: number) =>
  [...bodies.values()]
    .filter(isRail)
    .filter((rail) => rail.distanceTo(x, y) < outline.radius + reach);

/** The seat for a body that is put down within `slack` metres of a track, or across one. */
export function seatNear(bodies: Bodies, rider: Rider, slack: number): Seat | null {
  const { x, y } = rider;
  const [rail] = railsNear(bodies, rider, slack).sort(
    (a, b) => a.distanceTo(x, y) - b.distanceTo(x, y),
  );
  if (!rail) return null;
  const seat = seatOn(rail, rider, slack);
  return rail.distanceTo(x, y) < rail.distanceTo(...seat.position) + slack ? seat : null;
}

export function isSeatedOn(body: Body, rail: Body) {
  if (body.fixed || !isRail(rail) || rail.distanceTo(body.x, body.y) > 2 * body.outline.radius)
    return false;
  const { position, angle } = seatOn(rail, body);
  const misfit = distanceBetween(position, [body.x, body.y]) / body.outline.radius;
  return misfit + Math.abs(angle - body.angle) < SEATED;
}

export const railUnder = (bodies: Bodies, body: Body) =>
  [...bodies.values()].filter(isRail).find((rail) => isSeatedOn(body, rail));

/** The nearest seat along a body's track at which its centre has this x (axis 0) or y, if any. */
export function seatAt(rail: Rail, body: Body, axis: number, wanted: number): Seat | null {
  const { arcs } = rail.outline;
  const here = nearestSpot(arcs, toLocal(rail, [body.x, body.y]));
  const seats = arcs.flatMap((arc) => {
    const poseAt = (share: number): Rider => {
      const { at, heading } = arc.spot(share);
      const [x, y] = toWorld(rail, stepped(at, heading + QUARTER, here.left));
      const turn = body.outline.round ? 0 : heading - here.heading;
      return { x, y, angle: body.angle + turn, outline: body.outline };
    };
    // On this piece alone, as another may be nearer where they cross.
    const piece = { ...rail, outline: new Track({ points: [arc.from, arc.to], arcs: [arc.turn] }) };
    const seat = (share: number) => seatOn(body.outline.round ? piece : rail, poseAt(share));
    const isBelow = (share: number) => seat(share).position[axis] < wanted;
    const count = arc.spots(QUARTER / 4).length - 1;
    return Array.from({ length: count }, (_, index) => [index / count, (index + 1) / count])
      .filter(([low, high]) => isBelow(low) !== isBelow(high))
      .map(([low, high]) => seat(bisect(isBelow, low, high)));
  });
  const distance = ({ position }: Seat) => distanceBetween(position, [body.x, body.y]);
  const [seat] = seats.sort((a, b) => distance(a) - distance(b));
  if (seat) seat.position[axis] = wanted;
  return seat ?? null;
}

function bisect(test: (value: number) => boolean, low: number, high: number) {
  const [ends, first] = [[low, high], test(low)];
  for (let round = 0; round < HALVINGS; round++) {
    const middle = (ends[0] + ends[1]) / 2;
    ends[Number(test(middle) !== first)] = middle;
  }
  return ends[0];
}

/**
 * Gives the edits for new shapes of a body, which keep it on its track, or its riders on it.
 * Who sits where is noted at once, as the bodies change under a drag.
 */
export function reshaper(bodies: Bodies, body: Body) {
  const still = ({ id, x, y, angle, outline }: Body) => ({ id, x, y, angle, outline });
  const riders = isRail(body)
    ? [...bodies.values()].filter((one) => isSeatedOn(one, body)).map(still)
    : [];
  const [rail, start] = [railUnder(bodies, body), { ...still(body), fields: body.fields }];
  return (fields: Partial<BodySpec>): Operation[] => {
    const outline = body.shape.outline({ ...start.fields, ...fields });
    if (outline instanceof Track) {
      const seats = riders.map((rider) =>
        updateBody(rider.id, seatOn({ ...start, outline }, rider)),
      );
      return [updateBody(body.id, fields), ...seats];
    }
    return [updateBody(body.id, { ...fields, ...(rail && seatOn(rail, { ...start, outline })) })];
  };
}
