/** Keeping the screen on. Browsers offer this on https only. */

import { effect } from "@preact/signals";
import { preference } from "../core/storage.ts";

export const hasWakeLock = "wakeLock" in navigator;
export const stayAwake = preference("stay-awake", true);

export function keepAwake() {
  if (!hasWakeLock) return;
  let held: Promise<WakeLockSentinel | null> | null = null;

  function apply() {
    held?.then((lock) => lock?.release());
    const wanted = stayAwake.value && !document.hidden;
    // A low battery or an iframe may refuse; the screen then sleeps as it always did.
    held = wanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
  }

  // The browser drops the lock whenever the page is hidden, and Safari wants a touch first.
  document.addEventListener("visibilitychange", apply);
  addEventListener("pointerup", apply, { once: true });
  effect(apply);
}
