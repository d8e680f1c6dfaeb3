/** Line colours that recall the bodies they stand for, yet keep their contrast. */

import { theme } from "../core/theme.ts";
import type { Room } from "../room/room.ts";
import { colorOf } from "../view/bodies.ts";

/**
 * @param color "#rrggbb"
 * @returns a point on the colour wheel; grey is its hub
 */
function huePoint(color: string): number[] {
  const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const point = [r - (g + b) / 2, (Math.sqrt(3) / 2) * (g - b)];
  const length = Math.max(Math.hypot(...point), 100);
  return point.map((part) => part / length);
}

/**
 * A different colour of the series palette for each line, while they last.
 * @param ids the body of each line, if it has one
 */
export function lineColors(room: Room, ids: (string | null | undefined)[]) {
  const { series, ink } = theme.colors;
  const free = [...series];
  return ids.map((id) => {
    const body = id ? room.bodies.get(id) : undefined;
    if (!body) {
      // Among bodies, the one line of the whole system is their sum, and stands apart in ink.
      const isSum = ids.length > 1 && ids.filter((other) => !other).length === 1 && !id;
      return isSum ? ink : (free.shift() ?? ink);
    }
    if (ids.filter((other) => other === id).length > 1) return free.shift() ?? ink;
    const [x, y] = huePoint(colorOf(body));
    const gaps = free.map(huePoint).map(([u, v]) => Math.hypot(u - x, v - y));
    return free.splice(gaps.indexOf(Math.min(...gaps)), 1)[0] ?? ink;
  });
}
