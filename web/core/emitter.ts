/** Named events, each with one value, for what happens. What lasts is `observable`. */

export class Emitter<Events> {
  #listeners = new Map<keyof Events, Set<(value: never) => void>>();

  /** @returns stops listening */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  once<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void) {
    const stop = this.on(name, (value) => {
      stop();
      listener(value);
    });
  }

  /** A listener that throws does not silence the others. */
  protected emit<Name extends keyof Events>(name: Name, value?: Events[Name]) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) {
      try {
        listener(value as never);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
