/** Keeping the screen on. Browsers offer this on https only. */
import { readStored, writeStored } from "../core/storage.js";
import { switchField } from "../core/widgets.js";

const STORED_AS = "stay-awake";

/** @returns {HTMLElement | null} its switch, or null where the browser has no wake lock */
export function wakeLockSwitch() {
  if (!("wakeLock" in navigator)) return null;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let held = null;

  function apply() {
    held?.then((lock) => lock?.release());
    const wanted = field.input.checked && !document.hidden;
    // A low battery or an iframe may refuse; the screen then sleeps as it always did.
    held = wanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
  }

  const field = switchField({
    label: "Keep the screen awake",
    checked: readStored(STORED_AS) ?? true,
    onChange(on) {
      writeStored(STORED_AS, on);
      apply();
    },
  });
  // The browser drops the lock whenever the page is hidden, and Safari wants a touch first.
  document.addEventListener("visibilitychange", apply);
  addEventListener("pointerup", apply, { once: true });
  apply();
  return field.element;
}
