/** State that components and effects follow by reading it. */

import { computed, type Signal, signal } from "@preact/signals";

/** Keeps a field in a signal: `@observable accessor paused = false`. */
export function observable<Owner, Value>(
  field: ClassAccessorDecoratorTarget<Owner, Value>,
): ClassAccessorDecoratorResult<Owner, Value> {
  const cell = (owner: Owner) => field.get.call(owner) as Signal<Value>;
  return {
    init: (value) => signal(value) as Value,
    get() {
      return cell(this).value;
    },
    set(value) {
      cell(this).value = value;
    },
  };
}

/** Call `run` now and whenever `read` gives another value. What `run` reads is not followed. */
export function watch<Value>(read: () => Value, run: (value: Value) => void) {
  return computed(read).subscribe((value) => void run(value));
}
