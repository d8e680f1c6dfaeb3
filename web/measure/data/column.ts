/** One channel's values by tick, in blocks, so that a run with gaps in it takes no room for them. */

const BLOCK = 1024;

export class Column {
  #blocks = new Map<number, Float64Array>();

  write(from: number, values: (number | null)[]) {
    for (const [i, value] of values.entries()) {
      const number = Math.floor((from + i) / BLOCK);
      const block = this.#blocks.get(number) ?? new Float64Array(BLOCK).fill(NaN);
      block[(from + i) % BLOCK] = value ?? NaN;
      this.#blocks.set(number, block);
    }
  }

  /** One value for each tick, ends included; NaN where there is none. */
  read(from: number, to: number) {
    const values = new Float64Array(Math.max(0, to - from + 1)).fill(NaN);
    for (let number = Math.floor(from / BLOCK); number * BLOCK <= to; number++) {
      const origin = number * BLOCK;
      const part = this.#blocks.get(number)?.subarray(Math.max(0, from - origin), to + 1 - origin);
      if (part?.length) values.set(part, Math.max(0, origin - from));
    }
    return values;
  }

  /** @param stop the first tick that stays */
  erase(start: number, stop: number) {
    for (const [number, block] of this.#blocks) {
      const [from, to] = [start, stop].map((tick) => Math.max(0, tick - number * BLOCK));
      if (from === 0 && to >= BLOCK) this.#blocks.delete(number);
      else block.fill(NaN, from, to);
    }
  }
}
