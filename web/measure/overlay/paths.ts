/** Trails and strobe marks, from the server's record, so each mark is at its exact time. */

import type { Camera } from "../../canvas/camera.ts";
import { TURN } from "../../core/math.ts";
import { watch } from "../../core/observable.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import { theme } from "../../core/theme.ts";
import type { Body } from "../../room/body.ts";
import { traceBody } from "../../shapes/trace.ts";
import { colorOf } from "../../view/bodies.ts";
import { lineColors } from "../colors.ts";
import { ofBody } from "../data/channels.ts";
import { Recording } from "../data/recording.ts";
import { originOf } from "../frame.ts";
import type { Bench } from "../index.tsx";

const TRAIL_TICKS = 15 * TICKS_PER_SECOND;
/** A trail fades in this many pieces. */
const TRAIL_PIECES = 6;
/** Pixels: the side of the squares that stand for a trail where labels keep clear of it. */
const TRAIL_BOX = 8;
const STROBE_MARKS = 40;
/** The record may lag the picture by this much and still be joined to the body. */
const MAX_LAG_TICKS = TICKS_PER_SECOND;
/** A body that stays within this share of the scale's length of one place is at rest. */
const STILL = 1e-3;

export function mountPaths({ app, setup, trailBoxes }: Bench) {
  const { room, view } = app;
  const strobeTicks = () => Math.round(setup.strobeInterval * TICKS_PER_SECOND);
  const recording = new Recording(
    app,
    (now) => now - Math.max(TRAIL_TICKS, STROBE_MARKS * strobeTicks()),
  );

  /** Places are recorded from the frame's origin, and drawn from where that is now. */
  const channelOf = (body: string, quantity: string) => ({
    ...ofBody(body),
    quantity,
    relative_to: quantity === "angle" ? null : setup.frame,
  });
  let origin = [0, 0];

  watch(
    () => {
      const bodies = setup.shows("trails") || setup.shows("strobe") ? setup.marked : [];
      const quantities = setup.shows("strobe") ? ["x", "y", "angle"] : ["x", "y"];
      return bodies.flatMap((body) => quantities.map((quantity) => channelOf(body, quantity)));
    },
    (channels) => recording.follow(channels),
  );

  const at = (body: string, quantity: string, tick: number) =>
    recording.read(channelOf(body, quantity), tick, tick)[0];

  /** The last tick at which a body was not yet where it is now, looking back as far as `from`. */
  function lastMove(body: string, from: number) {
    const ticks = ["x", "y"].map((quantity) => {
      const values = recording.read(channelOf(body, quantity), from, recording.lastTick);
      const last = values[values.length - 1];
      let index = values.length - 1;
      while (index > 0 && Math.abs(values[index - 1] - last) <= STILL * room.scale.length) index--;
      return from + index;
    });
    return Math.max(...ticks);
  }

  /** When each body that is at rest came to it. */
  const stoppedAt: Map<string, number> = new Map();
  let edition = 0;
  recording.on("change", () => {
    if (edition !== recording.edition) stoppedAt.clear();
    edition = recording.edition;
    const lately = recording.lastTick - MAX_LAG_TICKS - 1;
    for (const body of setup.marked) {
      const since = stoppedAt.get(body);
      const moved = (quantity: string) =>
        !(
          Math.abs(at(body, quantity, since ?? lately) - at(body, quantity, recording.lastTick)) <=
          STILL * room.scale.length
        );
      if (["x", "y"].some(moved) || lastMove(body, lately) > lately) stoppedAt.delete(body);
      else if (since === undefined) stoppedAt.set(body, lastMove(body, recording.firstTick) + 1);
    }
  });

  /** A path stops ageing when its body stops, so that it can be talked about. */
  const endOfPath = (body: Body) => Math.min(room.tick, stoppedAt.get(body.id) ?? Infinity);

  function drawTrail(ctx: CanvasRenderingContext2D, camera: Camera, body: Body) {
    const end = endOfPath(body);
    const from = end - TRAIL_TICKS;
    const to = Math.min(end - 1, recording.lastTick);
    const [xs, ys] = ["x", "y"].map((quantity, axis) =>
      [...recording.read(channelOf(body.id, quantity), from, to)].map((at) => at + origin[axis]),
    );
    if (end - to <= MAX_LAG_TICKS) {
      xs.push(body.x);
      ys.push(body.y);
    }
    for (const i of xs.keys()) {
      const [x, y] = [camera.x(xs[i]) - TRAIL_BOX / 2, camera.y(ys[i]) - TRAIL_BOX / 2];
      const last = trailBoxes[trailBoxes.length - 1];
      if (Number.isNaN(x) || (last && Math.hypot(x - last.x, y - last.y) < TRAIL_BOX)) continue;
      trailBoxes.push({ x, y, width: TRAIL_BOX, height: TRAIL_BOX });
    }
    const piece = TRAIL_TICKS / TRAIL_PIECES;
    ctx.lineWidth = 2.5;
    ctx.lineJoin = "bevel";
    for (let start = 0; start < xs.length; start += piece) {
      ctx.globalAlpha = Math.min(1, (start + piece) / TRAIL_TICKS) * 0.85;
      ctx.beginPath();
      // The canvas skips points that are NaN, as from before the body existed.
      for (let i = start; i <= start + piece && i < xs.length; i++) {
        ctx.lineTo(camera.x(xs[i]), camera.y(ys[i]));
      }
      ctx.stroke();
    }
  }

  function drawStrobe(ctx: CanvasRenderingContext2D, camera: Camera, body: Body) {
    const interval = strobeTicks();
    const newest = Math.floor(endOfPath(body) / interval);
    let previous = [NaN, NaN];
    ctx.lineWidth = 1.5;
    for (let flash = Math.max(0, newest - STROBE_MARKS + 1); flash <= newest; flash++) {
      const tick = flash * interval;
      const [x, y, angle] = ["x", "y", "angle"].map(
        (quantity, axis) => at(body.id, quantity, tick) + (origin[axis] ?? 0),
      );
      const [px, py] = [camera.x(x), camera.y(y)];
      // A body at rest leaves one mark, not a blot.
      if (Number.isNaN(x + angle) || Math.hypot(px - previous[0], py - previous[1]) < 0.5) continue;
      previous = [px, py];
      traceBody(ctx, camera, {
        outline: body.outline,
        x,
        y,
        angle,
      });
      ctx.globalAlpha = 0.16;
      ctx.fillStyle = colorOf(body);
      ctx.fill();
      ctx.globalAlpha = 0.6;
      ctx.stroke();
      ctx.globalAlpha = 1;
      ctx.beginPath();
      ctx.arc(px, py, 2, 0, TURN);
      ctx.fillStyle = theme.colors.ink;
      ctx.fill();
    }
  }

  function addLayer(name: "strobe" | "trails", drawOne: typeof drawTrail) {
    view.addLayer(name, (ctx, camera) => {
      if (!setup.shows(name)) return;
      origin = originOf(room, setup.frame) ?? [0, 0];
      const colors = lineColors(room, setup.marked);
      for (const [index, id] of setup.marked.entries()) {
        const body = room.bodies.get(id);
        ctx.strokeStyle = colors[index];
        if (body) drawOne(ctx, camera, body);
      }
    });
  }

  addLayer("strobe", drawStrobe);
  view.addLayer("trails", () => trailBoxes.splice(0));
  addLayer("trails", drawTrail);
}
