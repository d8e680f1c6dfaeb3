/** Pass on the first value at once, and then only the newest, at most once in `gapMs`. */
export function throttle<Value>(gapMs: number, deliver: (value: Value) => void) {
  let pending: Value[] = [];
  let timer = 0;

  function flush() {
    clearTimeout(timer);
    timer = 0;
    if (pending.length === 0) return;
    timer = window.setTimeout(flush, gapMs);
    deliver(pending.pop() as Value);
  }

  return {
    push(value: Value) {
      pending = [value];
      if (!timer) flush();
    },
    /** Deliver what is waiting now. */
    flush,
  };
}
