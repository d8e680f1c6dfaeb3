/** Marks the bodies that would start inside something, or outside the walls. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel, labelFont } from "../canvas/draw.ts";
import { clamp } from "../core/math.ts";
import { observable, watch } from "../core/observable.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { throttle } from "../core/throttle.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import { traceBody } from "../shapes/trace.ts";

const GAP_MS = 200;
/** More would cover each other. All get an outline. */
const MOST_WORDED = 4;
// In pixels.
const TEXT_SIZE = 14;
const LINE = 20;

export class Misplaced {
  /** Two bodies in each other have their words once. */
  @observable accessor found: { body: Body; words: string | null }[] = [];
  #app: App;

  constructor(app: App) {
    this.#app = app;
    const { room, view } = app;
    const soon = throttle<void>(GAP_MS, () => this.#refresh());
    watch(
      () => this.#wanted && [room.bodies, room.joints, room.settings],
      (wanted) => {
        if (wanted) soon.push();
        else this.found = [];
      },
    );
    view.addLayer("handles", (ctx, camera) => this.#draw(ctx, camera));
  }

  get words() {
    return this.found.flatMap(({ words }) => words ?? []).slice(0, MOST_WORDED);
  }

  get #wanted() {
    const { room } = this.#app;
    return room.can("edit") && room.atStart;
  }

  async #refresh() {
    const { room, connection } = this.#app;
    const reply = await connection.request({ type: "readout", misplaced: true }).catch(() => null);
    if (!reply || !this.#wanted) return;
    const inside = new Map(reply.misplaced?.map(({ body, inside }) => [body, inside]));
    const { walls, size } = room.settings;
    this.found = [...room.bodies.values()].flatMap((body) => {
      const [name, other] = [room.nameOf(body.id), inside.get(body.id)];
      const { radius } = body.outline;
      const isOut = [body.x, body.y].some((at, axis) => at < -radius || at > size[axis] + radius);
      if (walls && isOut && !body.fixed) {
        return { body, words: t("{name} starts outside the walls", { name }) };
      }
      if (!other) return [];
      const isSaid = inside.get(other) === body.id && other < body.id;
      const words = t("{name} starts inside {other}", { name, other: room.nameOf(other) });
      return { body, words: isSaid ? null : words };
    });
  }

  #draw(ctx: CanvasRenderingContext2D, camera: Camera) {
    const color = theme.colors.danger;
    Object.assign(ctx, { strokeStyle: color, lineWidth: 3, font: labelFont(TEXT_SIZE) });
    ctx.setLineDash([7, 4]);
    for (const { body } of this.found) {
      traceBody(ctx, camera, body, 8);
      ctx.stroke();
    }
    ctx.setLineDash([]);
    for (const { body, words } of this.found.filter(({ words }) => words).slice(0, MOST_WORDED)) {
      // The words stay in view, wherever the body is.
      const margin = (ctx.measureText(String(words)).width + LINE) / 2;
      const x = clamp(camera.x(body.x), margin, camera.width - margin);
      const y = clamp(
        camera.y(body.y + body.halfExtent[1]) - 2.4 * LINE,
        LINE,
        camera.height - LINE,
      );
      drawLabel(ctx, String(words), x, y, { color, size: TEXT_SIZE });
    }
  }
}
