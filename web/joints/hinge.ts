/** The hinge, with or without a motor. */

import { drawKnob } from "../canvas/draw.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { Pointer } from "../screen/tools.tsx";
import { toast } from "../ui/toast.tsx";
import type { JointKind } from "./joint.ts";
import { endAt } from "./link.ts";

const HINT = t("Click a body to pin it, or click where two overlap to join them.");

function pin(editor: Editor, pointer: Pointer) {
  const { room } = editor;
  const { x, y, slack } = pointer;
  const a = room.bodyAt(x, y, slack, ({ fixed }) => !fixed);
  if (!a) return toast(HINT);
  const b = room.bodyAt(x, y, slack, (body) => body !== a);
  const { anchor } = endAt(editor, a, pointer);
  const ends = { a: a.id, anchor_a: anchor, b: b?.id, anchor_b: b?.toLocal(a.toWorld(anchor)) };
  editor.add({ op: "add_joint", fields: { type: "hinge", ...ends } });
}

export const hingeJoint: JointKind = {
  name: t("Hinge"),
  fields: () => ({
    motor_speed: { label: t("Motor speed"), blank: t("no motor") },
    motor_torque: {
      label: t("Motor torque"),
      blank: ({ motor_speed }) => (motor_speed === null ? t("no brake") : t("from mass")),
    },
  }),
  route: (_, [pin]) => [pin],
  draw({ ctx, weight }, [pin]) {
    drawKnob(ctx, pin, 7 * weight, theme.colors.canvas);
    drawKnob(ctx, pin, 1.5 * weight, theme.colors.ink);
  },
  tool: {
    icon: "M4 16a4 4 0 1 0 8 0 4 4 0 1 0-8 0M8 16h.01M8 20h13v-5h-9M5 13.3 14 3l4 3.5-6.5 7.5",
    key: "6",
    hint: HINT,
    press: (editor) => ({ up: (pointer) => pin(editor, pointer) }),
  },
  reach: () => 0,
};
