/**
 * Pass on the first value at once, and then only the newest, at most once in `gapMs`.
 * @template Value
 * @param {number} gapMs
 * @param {(value: Value) => void} deliver
 */
export function throttle(gapMs, deliver) {
  /** @type {Value[]} */
  let pending = [];
  let timer = 0;

  function flush() {
    clearTimeout(timer);
    timer = 0;
    if (pending.length === 0) return;
    timer = window.setTimeout(flush, gapMs);
    deliver(/** @type {Value} */ (pending.pop()));
  }

  return {
    /** @param {Value} value */
    push(value) {
      pending = [value];
      if (!timer) flush();
    },
    /** Deliver what is waiting now. */
    flush,
  };
}
