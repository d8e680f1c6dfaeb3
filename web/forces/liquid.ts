/** A liquid: a tint over all that lies under its level. */

import { strokeLine } from "../canvas/draw.ts";
import { clamp, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { ForceSpec } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toastError } from "../ui/toast.tsx";
import type { ForceKind, Setting } from "./force.ts";

const ICON = "M4 5v15h16V5M4 10q2-2 4 0t4 0 4 0 4 0M8 15h3m3 0h2";
const TINT = 0.27;
/** Pixels: the triangle with which a drawing marks a free surface. */
const MARK = 7;
/** The slope of a surface that stands for an upright one. */
const STEEPEST = 1e4;

/** With this damping, what is dropped in settles within some seconds of watching. */
const fresh = ({ settings: { size }, scale }: Room) => ({
  level: roundTo(size[1] / 3, 10 ** Math.floor(Math.log10(size[1] / 3))),
  damping: 1 / scale.time,
});

function edgesOf({ span }: Partial<ForceSpec>, { size, walls }: Setting["settings"]) {
  const [left, right] = span ?? [-Infinity, Infinity];
  return walls ? [Math.max(left, 0), Math.min(right, size[0])] : [left, right];
}

/** The surface is square to gravity, as in the engine's `forces/liquid.py`. */
function slopeUnder({ gravity: [x, y] }: Setting["settings"]) {
  if (Math.abs(x) > STEEPEST * Math.abs(y)) return Math.sign(x) * STEEPEST;
  return x ? -x / y : 0;
}

function surfaceAt({ level, span }: Partial<ForceSpec>, settings: Setting["settings"], x: number) {
  return (level ?? 0) + slopeUnder(settings) * (x - (span ? (span[0] + span[1]) / 2 : 0));
}

function draw(
  ctx: CanvasRenderingContext2D,
  liquid: Partial<ForceSpec>,
  { camera, settings }: Pick<Setting, "camera" | "settings">,
) {
  const [left, right] = edgesOf(liquid, settings).map((x) => clamp(camera.x(x), 0, camera.width));
  const ceiling = Math.max(settings.walls ? camera.y(settings.size[1]) : -Infinity, -MARK);
  const bottom = Math.min(settings.walls ? camera.y(0) : Infinity, camera.height);
  const [slope, origin] = [slopeUnder(settings), camera.y(surfaceAt(liquid, settings, 0))];
  const heightAt = (x: number) => clamp(origin - slope * (x - camera.x(0)), ceiling, bottom);
  // A tilted surface may run into the floor or the ceiling.
  const bends = slope ? [ceiling, bottom].map((y) => camera.x(0) + (origin - y) / slope) : [];
  const surface = [left, ...bends.filter((x) => left < x && x < right), right]
    .sort((a, b) => a - b)
    .map((x): [number, number] => [x, heightAt(x)]);
  if (!(left < right && surface.some(([, y]) => y < bottom))) return;
  const [color] = theme.colors.series;
  ctx.globalAlpha = TINT;
  ctx.fillStyle = theme.colors.bodies[0];
  ctx.beginPath();
  for (const [x, y] of [[left, bottom], ...surface, [right, bottom]]) ctx.lineTo(x, y);
  ctx.fill();
  ctx.globalAlpha = 1;
  for (let end = 1; end < surface.length; end++) {
    const [from, to] = [surface[end - 1], surface[end]];
    if (Math.min(from[1], to[1]) < bottom - 1) strokeLine(ctx, from, to, { color, width: 2 });
  }
  const x = right - 4 * MARK;
  const top = heightAt(x);
  if (right - left < 12 * MARK || top === bottom) return;
  ctx.beginPath();
  for (const side of [-1, 0, 1]) ctx.lineTo(x + side * MARK, top - 1.5 * MARK * Math.abs(side));
  ctx.fillStyle = color;
  ctx.fill();
  for (const line of [1, 2]) {
    const [half, y] = [MARK / line, top + 0.7 * MARK * line];
    strokeLine(ctx, [x - half, y], [x + half, y], { color, width: 1.5 });
  }
}

function moveLevel(editor: Editor, id: string): Drag {
  return editor.drag((pointer) => {
    const [, level] = editor.snap(pointer);
    return {
      edits: [{ op: "update_force", id, fields: { level } }],
      caption: editor.room.scale.format(level, "m"),
    };
  });
}

/** It sets the level of the liquid that is there, or else pours one. */
function pour(editor: Editor, start: Pointer): Drag {
  const { room } = editor;
  const there = room.settings.forces.filter((force) => {
    const [left, right] = force.span ?? [-Infinity, Infinity];
    return force.type === "liquid" && left <= start.x && start.x <= right;
  });
  const [nearest] = there.sort(
    (a, b) => Math.abs((a.level ?? 0) - start.y) - Math.abs((b.level ?? 0) - start.y),
  );
  let [, level] = editor.snap(start);
  const drag: Drag = nearest?.id
    ? moveLevel(editor, nearest.id)
    : { draw: (ctx, camera) => draw(ctx, { level }, { camera, settings: room.settings }) };
  return {
    ...drag,
    move(pointer) {
      [, level] = editor.snap(pointer);
      drag.move?.(pointer);
    },
    up(pointer) {
      drag.up?.(pointer);
      if (nearest && pointer.dragged) return;
      const edit = nearest?.id
        ? ({ op: "update_force", id: nearest.id, fields: { level } } as const)
        : ({ op: "add_force", fields: { type: "liquid", ...fresh(room), level } } as const);
      editor.apply([edit]).catch(toastError);
    },
  };
}

export const liquidForce: ForceKind = {
  name: t("Liquid"),
  arrow: t("Buoyancy"),
  series: 5,
  conservative: true,
  inWorld: { label: t("A liquid fills the scene"), fresh },
  fields: ({ span }, { settings: { size } }) => ({
    level: { label: t("Level") },
    density: {
      label: t("Density of the liquid"),
      presets: {
        label: t("Liquid presets"),
        options: [
          [900, t("Oil")],
          [1000, t("Water")],
          [1025, t("Sea")],
          [13_600, t("Mercury")],
        ],
      },
    },
    damping: { label: t("Damping") },
    span: {
      label: t("Where the liquid is"),
      presetsOnly: true,
      presets: {
        label: t("Where the liquid is"),
        options: [
          [null, t("Everywhere")],
          [span ?? [size[0] / 4, (3 * size[0]) / 4], t("Between edges")],
        ],
      },
    },
    "span.0": { label: t("Left edge"), when: () => Boolean(span) },
    "span.1": { label: t("Right edge"), when: () => Boolean(span) },
  }),
  draw,
  tools: [
    {
      id: "water",
      label: t("Water level"),
      icon: ICON,
      hint: t("Click or drag to set the water's level. World has its density."),
      press: pour,
    },
  ],
  take(liquid, editor, { x, y, slack }) {
    const [left, right] = edgesOf(liquid, editor.room.settings);
    const height = surfaceAt(liquid, editor.room.settings, x);
    const onSurface = Math.abs(y - height) <= slack && left <= x && x <= right;
    return onSurface && liquid.id ? moveLevel(editor, liquid.id) : null;
  },
};
