/** The arrow keys as directions, and as a wind control. */

import type { WindSender } from "./wind.ts";

/** In the world, y up. */
export const ARROW_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * Blow for as long as arrow keys are held. The page decides which key presses count.
 * @returns call it with an arrow key that went down
 */
export function steerWithArrows(wind: WindSender): (key: string) => void {
  const held: Set<string> = new Set();
  const along = (axis: number) => [...held].reduce((sum, key) => sum + ARROW_KEYS[key][axis], 0);

  addEventListener("keyup", ({ key }) => {
    // A Mac reports no release for a key that went up under ⌘.
    if (key === "Meta" && held.size > 0) held.clear();
    else if (!held.delete(key)) return;
    wind.press(along(0), along(1));
  });
  addEventListener("blur", () => held.clear());
  return (key) => {
    held.add(key);
    wind.press(along(0), along(1));
  };
}
