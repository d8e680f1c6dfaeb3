/** The weld. */

import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { toast } from "../ui/toast.tsx";
import type { JointKind } from "./joint.ts";
import { pinAt } from "./pin.ts";

const HINT = t("Click where two bodies meet to weld them, or one body to weld it in place.");

export const weldJoint: JointKind = {
  name: t("Weld"),
  fields: () => ({}),
  route: (_, [pin]) => [pin],
  /** A rivet plate, which turns with its bodies. */
  draw({ ctx, weight, bodies }, [pin], { a }) {
    const half = 5.5 * weight;
    ctx.save();
    ctx.translate(...pin);
    ctx.rotate(-(bodies.get(a)?.angle ?? 0));
    ctx.beginPath();
    ctx.rect(-half, -half, 2 * half, 2 * half);
    ctx.fillStyle = theme.colors.canvas;
    ctx.fill();
    for (const side of [half, -half]) {
      ctx.moveTo(-half, side);
      ctx.lineTo(half, -side);
    }
    ctx.strokeStyle = theme.colors.ink;
    ctx.lineWidth = 2 * weight;
    ctx.stroke();
    ctx.restore();
  },
  tools: [
    {
      icon: "M2 15h20v6H2zM9 15V3h6v12M5 15l4-4M19 15l-4-4",
      hint: HINT,
      mount: (editor) => () => ({
        up(pointer) {
          const ends = pinAt(editor, pointer);
          if (ends) editor.add({ op: "add_joint", fields: { type: "weld", ...ends } });
          else toast(HINT);
        },
      }),
    },
  ],
  reach: () => 0,
  rigid: true,
};
