/** Blowing with the mouse, a finger or the arrow keys. */
import { steerWithArrows } from "../core/arrow-keys.js";
import { ICONS } from "../core/icons.js";
import { TURN } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { WOBBLE_PIXELS } from "../core/wind.js";
import { drawKnob, strokeLine } from "../view/draw.js";

/** A drag of this many pixels is full strength. */
const FULL_PIXELS = 110;

/** @param {import("./app.js").App} app */
export function mountWindTool({ tools, shortcuts, room, wind }) {
  const available = () => room.can("wind");
  tools.add({
    id: "wind",
    label: "Wind",
    icon: ICONS.wind,
    key: "w",
    group: "play",
    lessonTool: "wind",
    cursor: "crosshair",
    hint: "Hold to blow. Drag to aim and to set the strength.",
    available,
    press(start) {
      let aiming = false;
      // On a team, a plain press pulls the team's way.
      wind.set(room.team?.direction ?? 1, 0);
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
  shortcuts.add({ key: "arrows", label: "Blow", available, run: ({ key }) => steer(key) });
}

/**
 * The ring is full strength.
 * @param {CanvasRenderingContext2D} ctx @param {{px: number, py: number}} center
 * @param {{x: number, y: number}} wind
 */
function drawDial(ctx, { px, py }, wind) {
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
