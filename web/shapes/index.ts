/** Every shape of the scene format. */

import type { BodySpec } from "../generated/protocol.ts";
import { boxShape } from "./box.ts";
import { discShape } from "./disc.ts";
import { polygonShape } from "./polygon.ts";
import type { Shape } from "./shape.ts";
import { trackShape } from "./track.ts";

export const SHAPES: Record<BodySpec["shape"], Shape> = {
  disc: discShape,
  box: boxShape,
  polygon: polygonShape,
  track: trackShape,
};
