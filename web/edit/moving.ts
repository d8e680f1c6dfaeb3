/** Dragging the selected bodies about. */

import type { Point } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { Body } from "../room/body.ts";
import type { Pointer } from "../screen/tools.tsx";
import type { Editor } from "./editor.ts";
import type { Placer } from "./placer.ts";
import { isLinked, moveTo, pullTo, sitAt, swingTo, tautHanger } from "./plans.ts";
import { bearingOf } from "./rig.ts";
import { seatNear } from "./seating.ts";

/**
 * A body that hangs swings, so that a pendulum keeps its length, and one that comes to a track
 * sits on it. With Shift or “Move alone”, only these move, and freely.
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
    const alone = pointer.shift || editor.movesAlone;
    const leads = held && ids.length === 1 && !alone;
    const hanger = leads && tautHanger(rig, held, target);
    if (hanger) {
      const bearing = editor.snapAngle(bearingOf(target, hanger.pivot));
      return { plan: swingTo(id, bearing), caption: formatAngle(Math.abs(bearing)) };
    }
    const to = editor.snap({ x: target[0], y: target[1] });
    if (leads && isLinked(rig, held)) {
      return { plan: pullTo(id, to), caption: t("Its joints keep their lengths") };
    }
    const seat =
      leads &&
      !held.fixed &&
      seatNear(rig.bodies, { ...held, x: target[0], y: target[1] }, pointer.slack);
    if (seat)
      return { plan: sitAt(id, seat), caption: editor.room.scale.formatPoint(seat.position) };
    return { plan: moveTo(ids, id, to, alone), caption: editor.room.scale.formatPoint(to) };
  });
}
