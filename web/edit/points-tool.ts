/** A tool that makes a body from several points: clicked one by one, or picked from a stroke. */

import { drawKnob, drawLabel } from "../canvas/draw.ts";
import { distanceBetween, niceStep, type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { BodySpec } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import type { PointsTool, Shape } from "../shapes/shape.ts";
import { traceBody } from "../shapes/trace.ts";
import { Taps } from "../ui/taps.ts";
import type { Editor } from "./editor.ts";
import { cornersOf, knotsOf } from "./strokes.ts";

/** Of the pointer's slack: a first press that strays farther than this is a stroke. */
const STROKE = 4;

/** @param create resolves to whether the body was made */
export function pointsPress(
  app: App,
  editor: Editor,
  [shape, tool]: [Shape, PointsTool],
  create: (fields: Partial<BodySpec>) => Promise<boolean>,
) {
  const { view, room } = app;
  const taps = new Taps<Point>(app);
  /** Where a press that is under way would put the next one. */
  let next: Point[] = [];

  const distinct = (all: Point[]) =>
    all.filter((point, index) => String(point) !== String(all[index - 1]));

  const finish = () => taps.finish((made) => create(tool.through(editor, made)));

  function place(pointer: Pointer) {
    const point = editor.snap(pointer);
    const isAt = (other?: Point) =>
      other &&
      Math.min(distanceBetween(other, point), distanceBetween(other, [pointer.x, pointer.y])) <
        pointer.slack;
    const ends = isAt(taps.last) || (tool.closed && isAt(taps.all[0]));
    if (!ends) taps.all.push(point);
    else if (taps.all.length >= tool.least) finish();
  }

  view.addLayer("drag", (ctx, camera) => {
    const all = distinct([...taps.all, ...next]);
    if (all.length === 0) return;
    Object.assign(ctx, {
      strokeStyle: theme.colors.focus,
      fillStyle: theme.colors.focus,
      lineWidth: 2.5,
    });
    ctx.beginPath();
    if (all.length < tool.least) for (const point of all) ctx.lineTo(...camera.toScreen(point));
    else {
      const fields = tool.through(editor, all);
      const [x, y] = fields.position ?? [0, 0];
      traceBody(ctx, camera, { outline: shape.outline(fields), x, y, angle: 0 });
    }
    ctx.stroke();
    ctx.globalAlpha = 0.2;
    ctx.fill();
    ctx.globalAlpha = 1;
    for (const point of all) drawKnob(ctx, camera.toScreen(point), 5, theme.colors.canvas);
    const last = all[all.length - 1];
    const ready = next.length === 0 && all.length >= tool.least;
    const words = ready ? t("Here again to finish") : room.scale.formatPoint(last);
    drawLabel(ctx, words, camera.x(last[0]), camera.y(last[1]) - 22);
  });

  return (start: Pointer): Drag => {
    const stroke: Point[] = [[start.x, start.y]];
    let isStroke = false;
    const follow = (pointer: Pointer) => {
      stroke.push([pointer.x, pointer.y]);
      const strayed = distanceBetween(stroke[0], [pointer.x, pointer.y]);
      isStroke ||= !taps.last && strayed > STROKE * pointer.slack;
      next = isStroke ? [] : [editor.snap(pointer)];
    };
    follow(start);
    return {
      move: follow,
      up(pointer) {
        follow(pointer);
        next = [];
        if (!isStroke) return place(pointer);
        // The grid would put kinks into a curve.
        const step = tool.closed ? editor.step : niceStep(pointer.slack / 10);
        const picked = (tool.closed ? cornersOf : knotsOf)(stroke, pointer.slack);
        taps.all = distinct(picked.map((point) => point.map((at) => roundTo(at, step)) as Point));
        const returns = distanceBetween(stroke[0], [pointer.x, pointer.y]) < STROKE * pointer.slack;
        if (tool.closed && returns) taps.all.pop();
        if (taps.all.length >= tool.least) finish();
      },
      cancel() {
        next = [];
      },
      draw(ctx, camera) {
        if (!isStroke) return;
        ctx.beginPath();
        for (const point of stroke) ctx.lineTo(...camera.toScreen(point));
        Object.assign(ctx, { strokeStyle: theme.colors.focus, lineWidth: 2.5 });
        ctx.stroke();
      },
    };
  };
}
