/** Blowing with the mouse, a finger or the arrow keys. */

import { drawKnob, strokeLine } from "../canvas/draw.ts";
import { TURN } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { steerWithArrows } from "../room/arrow-keys.ts";
import { WOBBLE_PIXELS } from "../room/wind.ts";
import { ICONS } from "../ui/icons.ts";
import type { App } from "./app.ts";

/** A drag of this many pixels is full strength. */
const FULL_PIXELS = 110;

export function mountWindTool({ tools, shortcuts, room, wind }: App) {
  const available = () => room.can("wind");
  tools.add({
    id: "wind",
    label: t("Wind"),
    icon: ICONS.wind,
    key: "w",
    group: "play",
    lessonTool: "wind",
    cursor: "crosshair",
    hint: t("Hold to blow. Drag to aim and to set the strength."),
    available,
    press(start) {
      let aiming = false;
      // On a team, a plain press pulls the team's way.
      if (room.team) wind.set(room.team.direction, 0);
      else wind.press(1, 0);
      return {
        move({ px, py }) {
          const [dx, dy] = [px - start.px, start.py - py];
          aiming ||= Math.hypot(dx, dy) > WOBBLE_PIXELS;
          if (aiming) wind.set(dx / FULL_PIXELS, dy / FULL_PIXELS);
        },
        up: () => wind.release(),
        cancel: () => wind.release(),
        draw: (ctx) => aiming && drawDial(ctx, start, wind),
      };
    },
  });

  const steer = steerWithArrows(wind);
  shortcuts.add({ key: "arrows", label: t("Blow"), available, run: ({ key }) => steer(key) });
}

/** The ring is full strength. */
function drawDial(
  ctx: CanvasRenderingContext2D,
  { px, py }: { px: number; py: number },
  wind: { x: number; y: number },
) {
  const { inkSoft, accent, ink } = theme.colors;
  const knob = [px + wind.x * FULL_PIXELS, py - wind.y * FULL_PIXELS];
  ctx.beginPath();
  ctx.arc(px, py, FULL_PIXELS, 0, TURN);
  ctx.setLineDash([3, 7]);
  ctx.lineWidth = 1.5;
  ctx.strokeStyle = inkSoft;
  ctx.stroke();
  strokeLine(ctx, [px, py], knob, { color: ink, width: 2 });
  drawKnob(ctx, [px, py], 2, ink);
  drawKnob(ctx, knob, 9, accent);
}
