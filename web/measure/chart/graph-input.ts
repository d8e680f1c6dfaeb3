/** Reading a graph by mouse, touch or keyboard: point for a value, drag for a range. */

import { TICKS_PER_SECOND } from "../../core/scale.ts";
import { DRAG_DISTANCE, holdTouches } from "../../ui/presses.ts";
import type { TimeWindow } from "./time-window.ts";

const KEY_TICKS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -TICKS_PER_SECOND / 10,
  ArrowUp: TICKS_PER_SECOND / 10,
  PageDown: -TICKS_PER_SECOND,
  PageUp: TICKS_PER_SECOND,
  Home: -Infinity,
  End: Infinity,
};

/** @param tickAt the sample nearest to a pixel of the plot */
export function listenToGraph(
  plot: HTMLElement,
  time: TimeWindow,
  tickAt: (x: number, y: number) => number,
) {
  let press: PointerEvent | null = null;
  const tickUnder = (event: PointerEvent) => tickAt(event.offsetX, event.offsetY);

  const touch = holdTouches(plot);

  plot.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = event;
    plot.setPointerCapture(event.pointerId);
    time.held = true;
    const tick = tickUnder(event);
    touch.whenSure(() => time.pin(tick, event.shiftKey));
  });
  plot.addEventListener("pointermove", (event) => {
    if (!press) return time.point(tickUnder(event));
    if (touch.isUnsure()) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (time.range || distance >= DRAG_DISTANCE) time.pin(tickUnder(event), true);
  });
  plot.addEventListener("lostpointercapture", () => {
    press = null;
    time.held = false;
  });
  plot.addEventListener("pointerleave", () => time.point(null));
  plot.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in KEY_TICKS) time.pin(time.cursor + KEY_TICKS[event.key], event.shiftKey);
    else if (event.key === "Escape" && time.mark) time.unpin();
    else return;
    event.preventDefault();
  });
}
