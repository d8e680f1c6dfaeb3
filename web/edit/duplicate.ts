/** Copying the selection to a place where it can be seen. */

import { type Box, overlap } from "../canvas/draw.ts";
import { type Point, roundTo } from "../core/math.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import type { Editor } from "./editor.ts";
import { Rig } from "./rig.ts";

/** How many of its own sizes away a copy may land, so that several in a row find room. */
const STEPS = [1, 2, 3, 4];

/** In the world, so `y` is its lower edge. */
function boxAround(bodies: Body[]): Box {
  const edges = (axis: number, sign: number) =>
    bodies.map((body) => [body.x, body.y][axis] + sign * body.halfExtent[axis]);
  const [x, y] = [0, 1].map((axis) => Math.min(...edges(axis, -1)));
  return { x, y, width: Math.max(...edges(0, 1)) - x, height: Math.max(...edges(1, 1)) - y };
}

/** With what is hinged to it, at the nearest place that is within the walls, in view and empty. */
export function duplicate({ selection, room, camera }: App, editor: Editor) {
  const bodies = new Rig(room.bodies, [...room.joints.values()]).assembly(selection.present);
  if (bodies.length === 0) return;
  const box = boxAround(bodies);
  const { fine } = camera.grid;
  const [across, up] = [box.width, box.height].map((side) => roundTo(side + fine, fine));
  const beside = (step: number, x: number, y: number): Point[] => [
    [step * x, 0],
    [-step * x, 0],
    [0, step * y],
    [0, -step * y],
  ];
  // What is too large to fit beside itself lands a little askew of itself.
  const offsets = [...STEPS.flatMap((step) => beside(step, across, up)), ...beside(2, fine, fine)];

  const taken = [...room.bodies.values()].map((body) => boxAround([body]));
  const within = ({ x, y, width, height }: Box, [left, low]: Point, [right, high]: Point) =>
    x > left - fine / 2 &&
    y > low - fine / 2 &&
    x + width < right + fine / 2 &&
    y + height < high + fine / 2;
  const inView = (place: Box) =>
    within(place, camera.toWorld(0, camera.height), camera.toWorld(camera.width, 0));
  const placeOf = ([dx, dy]: Point) => ({ ...box, x: box.x + dx, y: box.y + dy });
  // A floor that it stands on may overlap it by rounding.
  const isEmpty = (place: Box) =>
    !taken.some((other) => overlap({ ...place, y: place.y + fine / 10 }, other));
  const merit = (place: Box) =>
    4 * Number(!room.settings.walls || within(place, [0, 0], room.settings.size)) +
    2 * Number(inView(place)) +
    Number(isEmpty(place));
  const merits = offsets.map((offset) => merit(placeOf(offset)));
  const offset = offsets[merits.indexOf(Math.max(...merits))];
  const place = placeOf(offset);
  if (!inView(place)) camera.centerOn(place.x + place.width / 2, place.y + place.height / 2);
  editor.add({ op: "duplicate", ids: bodies.map(({ id }) => id), offset });
}
