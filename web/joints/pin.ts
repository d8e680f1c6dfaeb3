/** What the joints share that hold a body at one point: placing them, and their stops. */

import { t } from "../core/text.ts";
import type { Editor } from "../edit/editor.ts";
import type { Looks } from "../edit/property-form.tsx";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Pointer } from "../screen/tools.tsx";
import type { Bodies } from "./joint.ts";
import { endAt } from "./link.ts";

/** Which of two bodies is seen to move on the other: a free one, a wheel, or the smaller. */
const byTurning = (a: Body, b: Body) =>
  Number(a.fixed) - Number(b.fixed) ||
  Number(b.outline.round) - Number(a.outline.round) ||
  a.outline.radius - b.outline.radius;

export const rotorOf = ({ a, b }: JointSpec, bodies: Bodies): Body | undefined =>
  [a, b].flatMap((id) => bodies.get(id ?? "") ?? []).sort(byTurning)[0];

/** The ends for a pin through a free body and any other there, whichever was drawn first. */
export function pinAt(editor: Editor, pointer: Pointer) {
  const gap = (body: Body) => body.distanceTo(pointer.x, pointer.y);
  const [a, b] = [...editor.room.bodies.values()]
    .filter((body) => gap(body) <= pointer.slack)
    .sort((one, other) => gap(one) - gap(other) || byTurning(one, other))
    .slice(0, 2)
    .sort(byTurning);
  if (!a || a.fixed) return null;
  const { anchor } = endAt(editor, a, pointer);
  return { a: a.id, anchor_a: anchor, b: b?.id, anchor_b: b?.toLocal(a.toWorld(anchor)) };
}

/** A first stop brings its mirror image, or one `usual` away. Clearing either clears both. */
export function stopFields(usual: number): Looks<JointSpec> {
  function also({ range, type, stiffness }: JointSpec): Partial<JointSpec> {
    const [least, most] = [range?.[0], range?.[1]];
    if (least === null || most === null) {
      const isPlain = type === "hinge" && stiffness === null;
      return { range: null, rest_offset: null, ...(isPlain && { rest_angle: null }) };
    }
    return {
      range: [least ?? -(Math.abs(most ?? 0) || usual), most ?? (Math.abs(least ?? 0) || usual)],
    };
  }
  return {
    "range.0": { label: t("Lower stop"), blank: t("none"), also },
    "range.1": { label: t("Upper stop"), blank: t("none"), also },
  };
}
