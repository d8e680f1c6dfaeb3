/** Every joint of the scene format. */

import type { Camera } from "../canvas/camera.ts";
import type { Point } from "../core/math.ts";
import type { JointSpec } from "../generated/protocol.ts";
import { hingeJoint } from "./hinge.ts";
import { type Bodies, endsOf, type JointKind, METER_JOINT } from "./joint.ts";
import { penFor } from "./link.ts";
import { rodJoint } from "./rod.ts";
import { ropeJoint } from "./rope.ts";
import { sliderJoint } from "./slider.ts";
import { springJoint } from "./spring.ts";
import { weldJoint } from "./weld.ts";

export const JOINTS: Record<JointSpec["type"], JointKind> = {
  rod: rodJoint,
  rope: ropeJoint,
  spring: springJoint,
  hinge: hingeJoint,
  slider: sliderJoint,
  weld: weldJoint,
};

/** Empty while one of its bodies is unknown. */
export function routeOf(joint: JointSpec, bodies: Bodies): Point[] {
  const ends = endsOf(joint, bodies);
  return ends ? (JOINTS[joint.type].route?.(joint, ends, bodies) ?? ends) : [];
}

export function drawJoints(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  joints: Iterable<JointSpec>,
  bodies: Bodies,
) {
  const pen = penFor(ctx, camera, bodies);
  for (const joint of joints) {
    if (joint.id === METER_JOINT) continue;
    const route = routeOf(joint, bodies).map((point) => camera.toScreen(point));
    if (route.length > 0) JOINTS[joint.type].draw(pen, route, joint);
  }
}
