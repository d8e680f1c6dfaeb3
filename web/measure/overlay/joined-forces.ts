/** Joints that the scenery stands for are one thing to the eye, so they exert one force. */

import type { Point } from "../../core/math.ts";
import type { BodyReadout, NamedForce } from "../../generated/protocol.ts";
import type { Room } from "../../room/room.ts";

const cross = ([x, y]: Point, [u, v]: Point) => x * v - y * u;

/** Their sum, on the line along which it has their torque, as near to the first as that lies. */
function resultant(forces: NamedForce[], name: string): NamedForce {
  const [x, y] = forces[0].point;
  let [fx, fy, torque] = [0, 0, 0];
  for (const { vector, point } of forces) {
    [fx, fy] = [fx + vector[0], fy + vector[1]];
    torque += cross([point[0] - x, point[1] - y], vector);
  }
  const share = torque / (fx ** 2 + fy ** 2) || 0;
  const point: Point = [x + share * fy, y - share * fx];
  return { ...forces[0], kind: "applied", name, vector: [fx, fy], point };
}

/** With one force from each body that such joints tie it to, named after that body. */
export function withJoinedForces(room: Room, body: BodyReadout): BodyReadout {
  const others = body.named_forces.map(({ kind, source }) => {
    const joint = kind === "tension" && room.joints.get(source ?? "");
    const isDrawn = joint && room.settings.scenery.some((piece) => piece.joint === source);
    return isDrawn && (joint.a === body.id ? joint.b : joint.a);
  });
  const named_forces = body.named_forces.flatMap((force, index) => {
    const other = others[index];
    if (!other) return [force];
    const together = body.named_forces.filter((_, place) => others[place] === other);
    return together[0] === force ? [resultant(together, room.nameOf(other))] : [];
  });
  return { ...body, named_forces };
}
