/** Every force of the scene format. */

import type { ForceSpec, SceneMessage } from "../generated/protocol.ts";
import { dragForce } from "./drag.ts";
import type { ForceKind } from "./force.ts";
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
