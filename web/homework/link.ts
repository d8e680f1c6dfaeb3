/** The assignment that this page is about. */

import { useLayoutEffect } from "preact/hooks";

export const assignmentId = location.pathname.split("/")[2]?.toLowerCase();

/** Soon enough for a comment or another device's work, and light for a school's server. */
const REFRESH_MS = 15_000;

/** Call it now, and then again and again while the page is in sight. */
export function useRefresh(refresh: () => unknown, ...inputs: unknown[]) {
  useLayoutEffect(() => {
    const run = () => document.hidden || refresh();
    const timer = setInterval(run, REFRESH_MS);
    const events = ["visibilitychange", "focus", "online"];
    for (const type of events) addEventListener(type, run);
    refresh();
    return () => {
      clearInterval(timer);
      for (const type of events) removeEventListener(type, run);
    };
  }, inputs);
}
