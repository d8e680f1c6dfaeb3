/** What the collision log draws on the scene, so that its lines can be told from one another. */

import { drawKnob } from "../../canvas/draw.ts";
import { theme } from "../../core/theme.ts";
import type { LoggedHit } from "../../generated/protocol.ts";
import type { App } from "../../screen/app.ts";
import { traceBody } from "../../shapes/trace.ts";
import { drawLabels } from "../overlay/labels.ts";

/** More names than this would hide the scene, so then only one hit's bodies get theirs. */
const MOST_NAMES = 12;

/** A ring round both bodies, and a dot where they met. */
export function drawHit(ctx: CanvasRenderingContext2D, { room, camera }: App, hit: LoggedHit) {
  const { focus } = theme.colors;
  ctx.strokeStyle = focus;
  ctx.lineWidth = 3;
  for (const body of [hit.a, hit.b].flatMap((id) => room.bodies.get(id) ?? [])) {
    traceBody(ctx, camera, body, 4);
    ctx.stroke();
  }
  drawKnob(ctx, camera.toScreen(hit.position), 6, focus);
}

/** On each body of the log that shows no label of its own. */
export function drawNames(
  ctx: CanvasRenderingContext2D,
  { room, camera, view }: App,
  hits: LoggedHit[],
  chosen?: LoggedHit,
) {
  const all = new Set(hits.flatMap(({ a, b }) => [a, b]));
  const ids = all.size <= MOST_NAMES ? [...all] : chosen ? [chosen.a, chosen.b] : [];
  const labels = ids
    .flatMap((id) => room.bodies.get(id) ?? [])
    .filter(({ label }) => !(label && view.show.labels.value))
    .map((body) => ({
      text: room.nameOf(body.id),
      color: theme.colors.ink,
      x: camera.x(body.x),
      y: camera.y(body.y + (body.fixed ? 0 : body.halfExtent[1])),
      direction: -Math.PI / 2,
    }));
  if (labels.length > 0) drawLabels(ctx, camera, labels, [], view.bodyLabels());
}
