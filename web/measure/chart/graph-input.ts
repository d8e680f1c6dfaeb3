/** Reading a graph by mouse, touch or keyboard: point for a value, drag for a range. */

import { TICKS_PER_SECOND } from "../../core/scale.ts";
import type { TimeWindow } from "./time-window.ts";

/** A press that moves less than this, in pixels, is a tap. */
const DRAG_DISTANCE = 5;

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

  /** A touch may turn out to be a scroll, so its tick waits until it lifts or goes sideways. */
  let touched: number | null = null;
  function settleTouch() {
    if (touched !== null) time.pin(touched, false);
    touched = null;
  }

  plot.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = event;
    plot.setPointerCapture(event.pointerId);
    time.held = true;
    if (event.pointerType === "touch") touched = tickUnder(event);
    else time.pin(tickUnder(event), event.shiftKey);
  });
  plot.addEventListener("pointermove", (event) => {
    if (!press) return time.point(tickUnder(event));
    const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (Math.abs(across) >= Math.max(DRAG_DISTANCE, Math.abs(down))) settleTouch();
    if (touched === null && (time.range || Math.hypot(across, down) >= DRAG_DISTANCE))
      time.pin(tickUnder(event), true);
  });
  plot.addEventListener("pointerup", settleTouch);
  plot.addEventListener("lostpointercapture", () => {
    press = touched = null;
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
