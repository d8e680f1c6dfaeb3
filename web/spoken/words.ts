/** What the scene shows, in sentences. They say what the eye would see, and no more. */

import { roundTo, toDegrees } from "../core/math.ts";
import { plainMaths } from "../core/maths.ts";
import { formatQuantity } from "../core/numbers.ts";
import { t, tn } from "../core/text.ts";
import { METER_JOINT } from "../joints/joint.ts";
import { isSecret } from "../lesson/field-formula.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";

const MOST_BODIES = 20;
/** Of the scene's longer side: about a pixel of a projector. */
const TOUCHING = 1 / 1000;
/** By row from the bottom, and then from the left. */
const REGIONS = [
  [
    t("It is low down on the left."),
    t("It is low down in the middle."),
    t("It is low down on the right."),
  ],
  [
    t("It is halfway up on the left."),
    t("It is in the middle."),
    t("It is halfway up on the right."),
  ],
  [
    t("It is high up on the left."),
    t("It is high up in the middle."),
    t("It is high up on the right."),
  ],
];

export const extentOf = (room: Room) => Math.max(...room.settings.size);

/** Whether pupils may read a quantity of a body, and no field that sets it is theirs to find. */
function mayTell(session: Session, id: string, quantities: string[], fields: string[]) {
  const { readouts } = session.room.lesson;
  return (
    quantities.every((name) => readouts?.includes(name) ?? true) &&
    !fields.some((field) => isSecret(session, [{ body: id }], field))
  );
}

/** Empty where they are withheld. */
export function coordinatesOf(session: Session, id: string, [x, y]: number[]) {
  if (!mayTell(session, id, ["x", "y"], ["position"])) return "";
  const { scale } = session.room;
  // No finer than a frame carries them.
  const step = 10 ** Math.floor(Math.log10(TOUCHING * extentOf(session.room)));
  const [across, up] = [x, y].map((metres) => scale.format(roundTo(metres, step), "m", 3));
  return t("At x = {x}, y = {y}.", { x: across, y: up });
}

function regionOf({ settings: { size } }: Room, point: number[]) {
  const [column, row] = point.map((metres, axis) => Math.floor((3 * metres) / size[axis]));
  return REGIONS[row]?.[column] ?? t("It is outside the scene.");
}

function looksOf(session: Session, body: Body) {
  const { scale } = session.room;
  const { width, height, round } = body.outline;
  const shape = body.shape.name;
  if (!mayTell(session, body.id, ["x", "y"], ["radius", "size", "vertices", "points"])) {
    return t("{shape}.", { shape });
  }
  const [wide, high] = [width, height].map((metres) => scale.format(metres, "m", 2));
  return round
    ? t("{shape}, {width} across.", { shape, width: wide })
    : t("{shape}, {width} by {height}.", { shape, width: wide, height: high });
}

function slopeOf(session: Session, body: Body) {
  if (body.fields.shape !== "box") return "";
  const degrees = Math.round(toDegrees(Math.atan(Math.tan(body.angle))));
  if (degrees % 90 === 0) return "";
  const slope = degrees > 0 ? t("It slopes down to the left.") : t("It slopes down to the right.");
  const angle = formatQuantity(Math.abs(degrees), "°");
  const isTold = mayTell(session, body.id, ["angle"], ["angle"]);
  return isTold ? `${slope} ${t("Its angle is {angle}.", { angle })}` : slope;
}

function holdersOf(room: Room, { id }: Body) {
  return [...room.joints.values()].flatMap(({ id: own, a, b, via }) => {
    const joint = room.nameOf(own);
    if (via?.some(({ body, wheel }) => (wheel ?? body) === id))
      return t("{joint} runs over it.", { joint });
    if (a !== id && b !== id) return [];
    if (own === METER_JOINT) return t("The newton meter pulls it.");
    return b
      ? t("{joint} joins it to {other}.", { joint, other: room.nameOf(a === id ? b : a) })
      : t("{joint} holds it to a fixed point.", { joint });
  });
}

function gapFrom(one: Body, other: Body) {
  if (one.outline.round) return other.distanceTo(one.x, one.y) - one.outline.width / 2;
  return Math.min(...one.corners.map(([x, y]) => other.distanceTo(x, y)));
}

function touchesOf(room: Room, body: Body) {
  const { size, walls, forces } = room.settings;
  const near = TOUCHING * extentOf(room);
  const [halfWidth, halfHeight] = body.halfExtent;
  const toWalls = {
    "wall:bottom": body.y - halfHeight,
    "wall:top": size[1] - body.y - halfHeight,
    "wall:left": body.x - halfWidth,
    "wall:right": size[0] - body.x - halfWidth,
  };
  const touched = [
    ...Object.entries(walls ? toWalls : {}).filter(([, gap]) => Number(gap) < near),
    ...[...room.bodies].filter(
      ([, other]) => other !== body && Math.min(gapFrom(body, other), gapFrom(other, body)) < near,
    ),
  ].map(([id]) => t("It touches {other}.", { other: room.nameOf(id) }));
  const liquid = forces.find(({ type, span }) => {
    const [left, right] = span ?? [-Infinity, Infinity];
    return type === "liquid" && left < body.x && body.x < right;
  });
  const depth = (liquid?.level ?? -Infinity) - body.y;
  if (depth > halfHeight) return [...touched, t("It is under the liquid’s surface.")];
  return depth > -halfHeight ? [...touched, t("It is partly in the liquid.")] : touched;
}

function ofBody(session: Session, body: Body) {
  const { room } = session;
  const label = room.settings.scenery
    .flatMap((piece) => (piece.body === body.id && piece.label ? room.fill(piece.label) : []))
    .map(plainMaths)
    .join(" · ");
  const isPushed = room.settings.forces.some((one) => one.type === "push" && one.body === body.id);
  return [
    looksOf(session, body),
    label && t("It is marked “{label}”.", { label }),
    body.fixed && (body.fields.motion ? t("A motor moves it.") : t("It is fixed.")),
    regionOf(room, [body.x, body.y]),
    coordinatesOf(session, body.id, [body.x, body.y]),
    slopeOf(session, body),
    ...holdersOf(room, body),
    ...(body.fixed ? [] : touchesOf(room, body)),
    isPushed && t("A force pushes it."),
  ];
}

/** What the lesson is about comes first, then one's own, and what is fixed last. */
export function inOrderOfNote(room: Room) {
  const rank = ({ id, owner, fixed, fields }: Body) =>
    room.lesson.focus?.includes(id)
      ? 0
      : owner === room.me?.id
        ? 1
        : fixed && !fields.motion
          ? 3
          : 2;
  const placed = [...room.bodies.values()].filter(({ placed }) => placed);
  return placed.sort((one, other) => rank(one) - rank(other));
}

export function describe(session: Session) {
  const { room, connection } = session;
  const { size, walls, gravity, forces, gates, scenery } = room.settings;
  const bodies = inOrderOfNote(room).slice(0, MOST_BODIES);
  const more = (connection.last("bodies")?.total ?? 0) - bodies.length;
  const [width, height] = size.map((metres) => room.scale.format(metres, "m"));
  const joined = (sentences: unknown[]) => sentences.filter(Boolean).join(" ");
  const whole = [
    t("The scene is {width} wide and {height} high.", { width, height }),
    walls ? t("It has a floor, walls and a ceiling.") : t("It is open on all sides."),
    forces.some(({ type }) => type === "gravitation")
      ? t("Its bodies attract each other.")
      : gravity.every((part) => part === 0) && t("It has no gravity."),
    t("x runs from its left edge, and y up from its bottom."),
    t("The time is {time}.", { time: room.scale.clock(room.tick) }),
    more > 0 && tn("{count} more body is not listed.", "{count} more bodies are not listed.", more),
  ];
  const things = [
    ...bodies.map((body) => [room.nameOf(body.id), joined(ofBody(session, body))]),
    ...gates.map(({ id, ends: [from, to] }) => [
      t("Light gate {name}", { name: id }),
      regionOf(room, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]),
    ]),
    ...scenery.flatMap(({ label, body, joint, position }) =>
      label && !body && !joint
        ? [
            [
              t("The label “{label}”", { label: plainMaths(room.fill(label)) }),
              regionOf(room, position),
            ],
          ]
        : [],
    ),
  ];
  return { whole: joined(whole), things };
}
