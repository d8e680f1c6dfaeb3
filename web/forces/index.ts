/** Every force of the scene format. */

import type { ForceSpec, SceneMessage } from "../generated/protocol.ts";
import type { ForceKind } from "./force.ts";
import { gravitationForce } from "./gravitation.ts";

export const FORCES: Record<ForceSpec["type"], ForceKind> = { gravitation: gravitationForce };

/** Whether anything but a spring stores energy. */
export const hasPotential = ({ gravity, forces }: SceneMessage) =>
  gravity.some(Boolean) || forces.some(({ type }) => FORCES[type].conservative);
