/** Every force of the scene format. */

import type { ForceSpec, SceneMessage } from "../generated/protocol.ts";
import { dragForce } from "./drag.ts";
import type { ForceKind, Setting } from "./force.ts";
import { gravitationForce } from "./gravitation.ts";
import { liquidForce } from "./liquid.ts";
import { pushForce } from "./push.ts";

export const FORCES: Record<ForceSpec["type"], ForceKind> = {
  push: pushForce,
  gravitation: gravitationForce,
  liquid: liquidForce,
  drag: dragForce,
};

/** Whether anything but a spring stores energy. */
export const hasPotential = ({ gravity, forces }: SceneMessage) =>
  gravity.some(Boolean) || forces.some(({ type }) => FORCES[type].conservative);

/** Liquids come first, so that no arrow lies under water. */
export function drawForces(ctx: CanvasRenderingContext2D, forces: ForceSpec[], setting: Setting) {
  const onBodies = forces.filter(({ body }) => body);
  for (const force of [...forces.filter(({ body }) => !body), ...onBodies])
    FORCES[force.type].draw?.(ctx, force, setting);
}
