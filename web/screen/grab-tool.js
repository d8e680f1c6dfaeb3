/** Picking a body up and throwing it, and everyone's hands on the canvas. */
import { theme } from "../core/theme.js";
import { throttle } from "../core/throttle.js";
import { toast } from "../core/toast.js";
import { drawKnob, drawLabel, strokeLine } from "../view/draw.js";
import { SCREEN_ICONS } from "./icons.js";

const SEND_GAP_MS = 30;

/** @param {import("./app.js").App} app */
export function mountGrabTool({ tools, room, connection, selection, view }) {
  tools.add({
    id: "grab",
    label: "Grab",
    icon: SCREEN_ICONS.grab,
    key: "g",
    group: "play",
    lessonTool: "grab",
    cursor: "grab",
    hint: "Drag a body to carry it. Let go while moving to throw it.",
    available: () => room.can("grab"),
    press(start) {
      const body = room.bodyAt(start.x, start.y, 2 * start.slack, ({ fixed }) => !fixed);
      if (!body) {
        selection.clear();
        return null;
      }
      const inside = body.distanceTo(start.x, start.y) === 0;
      const point = inside ? [start.x, start.y] : [body.x, body.y];
      const anchor = body.toLocal(point);
      let hand = point;
      connection.send({ type: "grab", body: body.id, point });
      const drags = throttle(SEND_GAP_MS, (to) => connection.send({ type: "drag", point: to }));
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
          else if (room.paused) toast("Time is paused, so nothing can be carried.");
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

/**
 * @param {CanvasRenderingContext2D} ctx @param {import("../view/camera.js").Camera} camera
 * @param {number[]} held @param {number[]} hand @param {string} color
 */
function drawHand(ctx, camera, held, hand, color) {
  const style = { color: theme.colors.ink, width: 2, dash: [5, 4] };
  strokeLine(ctx, camera.toScreen(held), camera.toScreen(hand), style);
  drawKnob(ctx, camera.toScreen(hand), 7, color);
}
