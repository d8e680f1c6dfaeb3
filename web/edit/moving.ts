/** Dragging the selected bodies about. */

import type { Point } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import type { Body } from "../room/body.ts";
import type { Pointer } from "../screen/tools.tsx";
import type { Editor } from "./editor.ts";
import type { Placer } from "./placer.ts";
import { moveTo, swingTo, tautHanger } from "./plans.ts";
import { bearingOf } from "./rig.ts";

/**
 * A body that hangs swings, so that a pendulum keeps its length. With Shift, only these move.
 * @param held the one under the pointer
 */
export function moveBodies(
  editor: Editor,
  placer: Placer,
  ids: string[],
  { id, x, y }: Body,
  start: Pointer,
) {
  return placer.drag((rig, pointer) => {
    const target: Point = [x + pointer.x - start.x, y + pointer.y - start.y];
    const held = rig.bodies.get(id);
    const hanger = held && ids.length === 1 && !pointer.shift && tautHanger(rig, held, target);
    if (hanger) {
      const bearing = editor.snapAngle(bearingOf(target, hanger.pivot));
      return { plan: swingTo(id, bearing), caption: formatAngle(Math.abs(bearing)) };
    }
    const to = editor.snap({ x: target[0], y: target[1] });
    return { plan: moveTo(ids, id, to, pointer.shift), caption: editor.room.scale.formatPoint(to) };
  });
}
