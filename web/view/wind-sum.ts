/** The wind as a vector diagram: everyone's arrows head to tail, and their resultant. */

import { type Box, drawArrow, drawKnob, drawLabel, drawPlate } from "../canvas/draw.ts";
import { clamp } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Room } from "../room/room.ts";
import { type WindSender, windReading } from "../room/wind.ts";
import type { Area } from "./backdrop.ts";

export type Gust = {
  x: number;
  y: number;
  name?: string;
  host?: boolean;
  color?: string;
  team?: number | null;
};
const EASE_SECONDS = 0.15;
const NAME_SIZE = 13;
/** With more arrows than this, the resultant goes on top of them or it would be lost. */
const FEW_ARROWS = 5;
/** Between the teams' arrows and the resultant, as a share of the picture's height. */
const TEAM_ROW = 0.11;
const PLATE_MARGIN = 4;

const sumOf = (gusts: Gust[]): [number, number] => [
  gusts.reduce((sum, { x }) => sum + x, 0),
  gusts.reduce((sum, { y }) => sum + y, 0),
];

/**
 * Who is blowing, and the capped total. This device's own wind is taken from its control, so it
 * shows without waiting for the server.
 */
export function currentWind(
  room: Room,
  own?: WindSender,
): { gusts: Gust[]; total: [number, number] } {
  const { me, winds, wind, state } = room;
  // Only the server knows the others' winds on a phone, and what a team member's counts for.
  if (!own?.blowing || !me || state.teams || !room.frame?.winds)
    return { gusts: winds, total: wind };
  const others = winds.filter(({ id }) => id !== me.id);
  const gusts = [{ name: me.name, host: me.host, color: me.color, x: own.x, y: own.y }, ...others];
  if (others.length > 0) return { gusts, total: wind };
  const share = Math.min(1, (room.settings.wind.limit ?? Infinity) / Math.hypot(own.x, own.y));
  return { gusts, total: [own.x * share, own.y * share] };
}

/** A pupil who blows alone is named. */
function caption(gusts: Gust[], teams: boolean, wind: string) {
  if (teams) return t("Net {wind}", { wind });
  if (gusts.length > 1) return t("Sum {wind}", { wind });
  const name = gusts[0]?.host === false && gusts[0].name;
  return name ? t("{name}: {wind}", { name, wind }) : t("Wind {wind}", { wind });
}

const upperRight = ({ left, top, right, bottom }: Area) => ({
  left: right - clamp(150, (right - left) * 0.25, (right - left) * 0.35),
  top,
  right,
  bottom: top + (bottom - top) * 0.5,
});

export class WindSum {
  /** Pixels for a wind of 1, and the pixel where the arrows start; eased so that they never jump. */
  #layout = null as number[] | null;

  /**
   * @param seconds since the last call
   * @returns what the resultant and its reading cover
   */
  draw(
    ctx: CanvasRenderingContext2D,
    area: Area,
    room: Room,
    { gusts, total }: ReturnType<typeof currentWind>,
    seconds: number,
  ): Box[] {
    if (gusts.length === 0 && Math.hypot(...total) === 0) {
      this.#layout = null;
      return [];
    }
    const { teams } = room.state;
    const chains = teams
      ? [0, 1, null].map((team) => gusts.filter((g) => g.team === team))
      : [gusts];
    const sum = gusts.length > 1 ? sumOf(gusts) : total;
    // In an experiment the middle belongs to the bodies and their own arrows.
    const aside = !teams && Boolean(room.lesson.focus?.length || room.settings.scenery.length);
    const place = aside ? upperRight(area) : area;
    const [unit, x, y] = this.#arrange(place, [...chains, [{ x: sum[0], y: sum[1] }]], seconds);
    const size = clamp((area.right - area.left) / 52, 12, aside ? 16 : 26);
    const { accent, ink } = theme.colors;

    const color = (gusts.length === 1 && !gusts[0].host && gusts[0].color) || accent;
    const [tipX, tipY] = [x + sum[0] * unit, y - sum[1] * unit];
    const drawResultant = () =>
      drawArrow(ctx, x, y, tipX, tipY, { color, outline: ink, width: size * 0.7 });
    if (gusts.length <= FEW_ARROWS) drawResultant();
    const links = chains.flatMap((chain, index) => {
      // The teams pull from a row of their own, with the host's wind above.
      const row = teams ? y - TEAM_ROW * (area.bottom - area.top) * (index < 2 ? 1 : 2) : y;
      return teams || chain.length > 1 ? drawChain(ctx, chain, x, row, unit) : [];
    });
    if (gusts.length > FEW_ARROWS) drawResultant();
    const names = drawNames(ctx, links);
    drawKnob(ctx, [x, y], size * 0.22, ink);

    const capped = Math.hypot(...sum) > Math.hypot(...total) + 0.02 * gusts.length;
    const reading = caption(gusts, Boolean(teams), windReading(room, total));
    const text = capped ? t("{reading} (the limit)", { reading }) : reading;
    // Below every arrow and name, so that it hides nobody's.
    const feet = links.map((link) => link.y + Math.abs(link.dy) / 2);
    const lowest = Math.max(y, tipY, ...feet, ...names.map((name) => name.y));
    const style = { size, right: area.right - PLATE_MARGIN };
    const plate = drawPlate(ctx, text, (x + tipX) / 2, lowest + size * 1.9, style);
    const [width, height] = [Math.abs(tipX - x) + size, Math.abs(tipY - y) + size];
    return [plate, { x: (x + tipX - width) / 2, y: (y + tipY - height) / 2, width, height }];
  }

  /** Fit the chains into the upper middle of the picture. */
  #arrange({ left, top, right, bottom }: Area, chains: Gust[][], seconds: number) {
    const corners = chains.flatMap((chain) =>
      chain.map((_, end) => sumOf(chain.slice(0, end + 1))),
    );
    const xs = [0, ...corners.map(([x]) => x)];
    const ys = [0, ...corners.map(([, y]) => y)];
    const [lowX, highX, lowY, highY] = [xs, ys].flatMap((all) => [
      Math.min(...all),
      Math.max(...all),
    ]);
    const [width, height] = [right - left, bottom - top];
    const unit = Math.min(
      Math.min(width, height) * 0.28,
      (width * 0.7) / (highX - lowX),
      (height * 0.42) / (highY - lowY),
    );
    const wanted = [
      unit,
      left + width / 2 - ((lowX + highX) / 2) * unit,
      top + height * 0.32 + ((lowY + highY) / 2) * unit,
    ];
    const ease = theme.reducedMotion ? 1 : 1 - Math.exp(-seconds / EASE_SECONDS);
    this.#layout = (this.#layout ?? wanted).map((now, index) => now + (wanted[index] - now) * ease);
    return this.#layout;
  }
}

/** An arrow of a chain: its middle and its run, in pixels. */
type Link = { name?: string; x: number; y: number; dx: number; dy: number };

function drawChain(
  ctx: CanvasRenderingContext2D,
  chain: Gust[],
  x: number,
  y: number,
  unit: number,
): Link[] {
  const { ink, accent } = theme.colors;
  return chain.map((gust) => {
    const [dx, dy] = [gust.x * unit, -gust.y * unit];
    drawArrow(ctx, x, y, x + dx, y + dy, { color: gust.color ?? accent, outline: ink, width: 6 });
    x += dx;
    y += dy;
    return { name: gust.name, x: x - dx / 2, y: y - dy / 2, dx, dy };
  });
}

/** Each name goes to whichever side of its arrow is free. */
function drawNames(ctx: CanvasRenderingContext2D, links: Link[]) {
  const placed: { x: number; y: number; reach: number }[] = [];
  for (const { name, x, y, dx, dy } of links) {
    const length = Math.hypot(dx, dy);
    if (!name || length < NAME_SIZE) continue;
    const reach = name.length * NAME_SIZE * 0.29 + 3;
    const spot = [1, -1]
      .map((side) => ({
        x: x + (side * dy * (reach + 9)) / length,
        y: y - (side * dx * 19) / length,
        reach,
      }))
      .find((a) =>
        placed.every(
          (b) => Math.abs(a.x - b.x) > reach + b.reach || Math.abs(a.y - b.y) > NAME_SIZE + 2,
        ),
      );
    if (!spot) continue;
    placed.push(spot);
    drawLabel(ctx, name, spot.x, spot.y, { size: NAME_SIZE });
  }
  return placed;
}
