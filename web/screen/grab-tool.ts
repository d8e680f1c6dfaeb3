/** Picking a body up and throwing it, and everyone's hands on the canvas. */

import type { Camera } from "../canvas/camera.ts";
import { drawKnob, drawLabel, strokeLine } from "../canvas/draw.ts";
import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { throttle } from "../core/throttle.ts";
import { toast } from "../ui/toast.tsx";
import type { App } from "./app.ts";
import { SCREEN_ICONS } from "./icons.ts";

const SEND_GAP_MS = 30;

export function mountGrabTool({ tools, room, connection, selection, view }: App) {
  tools.add({
    id: "grab",
    label: t("Grab"),
    icon: SCREEN_ICONS.grab,
    key: "g",
    group: "play",
    lessonTool: "grab",
    cursor: "grab",
    hint: t("Drag a body to carry it. Let go while moving to throw it."),
    available: () => room.can("grab"),
    press(start) {
      const body = room.bodyAt(start.x, start.y, 2 * start.slack, ({ fixed }) => !fixed);
      if (!body) {
        selection.clear();
        return null;
      }
      const inside = body.distanceTo(start.x, start.y) === 0;
      const point: Point = inside ? [start.x, start.y] : [body.x, body.y];
      const anchor = body.toLocal(point);
      let hand = point;
      connection.send({ type: "grab", body: body.id, point });
      const drags = throttle(SEND_GAP_MS, (to: Point) =>
        connection.send({ type: "drag", point: to }),
      );
      function release() {
        drags.flush();
        connection.send({ type: "release" });
      }
      return {
        move({ x, y }) {
          hand = [x, y];
          drags.push(hand);
        },
        up({ dragged }) {
          release();
          if (!dragged) selection.set([body.id]);
          else if (room.paused) toast(t("Time is paused, so nothing can be carried."));
        },
        cancel: release,
        draw: (ctx, camera) =>
          drawHand(ctx, camera, body.toWorld(anchor), hand, theme.colors.accent),
      };
    },
  });

  view.addLayer("hands", (ctx, camera) => {
    for (const { person, body, x, y } of room.grabs) {
      if (person.id === room.me?.id) continue;
      drawHand(ctx, camera, [body.x, body.y], [x, y], person.color);
      drawLabel(ctx, person.name, camera.x(x), camera.y(y) - 20, { size: 13 });
    }
  });
}

function drawHand(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  held: number[],
  hand: number[],
  color: string,
) {
  const style = { color: theme.colors.ink, width: 2, dash: [5, 4] };
  strokeLine(ctx, camera.toScreen(held), camera.toScreen(hand), style);
  drawKnob(ctx, camera.toScreen(hand), 7, color);
}
