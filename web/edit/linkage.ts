/** Pulls one body of a linkage towards a place, with every joint kept at its length. */

import { type Point, type Pose, toWorld } from "../core/math.ts";
import { JOINTS } from "../joints/index.ts";
import type { Joint } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import { type Rig, reachOf } from "./rig.ts";

/** Of the shortest rod. A longer pull at once could flip the linkage into another of its shapes. */
const PULL = 0.1;
/** Of the shortest rod: far below the misfit at which the server gives a joint a new length. */
const FIT = 1e-10;
/** Corrections of a joint, in all: some tens of milliseconds. It then stays where it has got to. */
const MOST_WORK = 400_000;
const WORLD: Pose = { x: 0, y: 0, angle: 0 };

/**
 * By position-based dynamics (Müller et al. 2007): a short pull, then each joint in turn is closed.
 * @param wanted a coordinate that is null follows
 * @returns the new pose of each body
 */
export function pullLinkage(rig: Rig, lead: Body, wanted: (number | null)[]) {
  const { bodies, joints } = rig.linkageOf(lead);
  const size = Math.min(...joints.map((joint) => reachOf(joint) || Infinity));
  let poses = new Map(bodies.map((body) => [body, { x: body.x, y: body.y, angle: body.angle }]));
  let work = 0;
  while (true) {
    const tried = new Map([...poses].map(([body, pose]) => [body, { ...pose }]));
    const [from, pose] = [poses.get(lead), tried.get(lead)] as Pose[];
    const [dx, dy] = [(wanted[0] ?? from.x) - from.x, (wanted[1] ?? from.y) - from.y];
    const share = Math.min(1, (PULL * size) / Math.hypot(dx, dy));
    Object.assign(pose, { x: from.x + share * dx, y: from.y + share * dy });
    do {
      work += joints.length;
      if (work > MOST_WORK) return poses;
    } while (
      Math.max(...joints.map((joint) => align(rig, joint, tried) + close(rig, joint, tried))) >
      FIT * size
    );
    const left = Math.hypot((wanted[0] ?? pose.x) - pose.x, (wanted[1] ?? pose.y) - pose.y);
    if (left > Math.hypot(dx, dy) - 10 * FIT * size) return poses;
    poses = tried;
  }
}

/** Turn a weld's free ends to its angle. @returns the misfit that there was, at a's rim */
function align(rig: Rig, joint: Joint, poses: Map<Body, Pose>) {
  if (!JOINTS[joint.type].rigid) return 0;
  const [a, b] = [joint.a, joint.b].map((id) => rig.bodies.get(id ?? ""));
  const [freeA, freeB] = [a, b].map((body) => body && poses.get(body));
  const twist = (freeA ?? a ?? WORLD).angle - (freeB ?? b ?? WORLD).angle - (joint.rest_angle ?? 0);
  const share = freeA && freeB ? twist / 2 : twist;
  if (freeA) freeA.angle -= share;
  if (freeB) freeB.angle += share;
  return Math.abs(twist) * (a?.outline.radius ?? 0);
}

/** Move the free ends as bodies of equal mass would go. @returns the misfit that there was */
function close(rig: Rig, joint: Joint, poses: Map<Body, Pose>) {
  const ends = [
    { body: rig.bodies.get(joint.a), anchor: joint.anchor_a, way: 1 },
    { body: rig.bodies.get(joint.b ?? ""), anchor: joint.anchor_b, way: -1 },
  ].map(({ body, anchor, way }) => {
    const free = body && poses.get(body);
    const point = toWorld(free ?? body ?? WORLD, anchor ?? [0, 0]);
    return { free, point, way, inertia: (body?.outline.radius ?? 0) ** 2 };
  });
  const span = [0, 1].map((axis) => ends[1].point[axis] - ends[0].point[axis]) as Point;
  const length = Math.hypot(...span);
  const misfit = length - (reachOf(joint) ?? length);
  if (length === 0 || (misfit < 0 && JOINTS[joint.type].slackens)) return 0;
  const [x, y] = span.map((part) => part / length);
  const movers = ends.flatMap(({ free, point, ...end }) =>
    free ? { ...end, pose: free, lever: (point[0] - free.x) * y - (point[1] - free.y) * x } : [],
  );
  const pull =
    misfit / movers.reduce((sum, { lever, inertia }) => sum + 1 + lever ** 2 / inertia, 0);
  for (const { pose, way, lever, inertia } of movers) {
    pose.x += way * pull * x;
    pose.y += way * pull * y;
    pose.angle += (way * pull * lever) / inertia;
  }
  return Math.abs(misfit);
}
