/** This page's copy of what the server records at every step, for some channels. */

import { Emitter } from "../../core/emitter.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import type { Channel, Series, SeriesReply } from "../../generated/protocol.ts";
import type { Connection } from "../../room/connection.ts";
import { channelKey } from "./channels.ts";
import { Poller } from "./poller.ts";

/** As far back as the server's record goes. */
export const RECORD_TICKS = 120 * TICKS_PER_SECOND;
/** Old samples go in batches, because each trim copies the rest. */
const TRIM_TICKS = 10 * TICKS_PER_SECOND;
/** ms. Graphs and trails each have a recording, and share the server's 15 questions a second. */
const INTERVAL = 135;

/** Emits "change". */
export class Recording extends Emitter<{ change: undefined }> {
  firstTick = 0;
  lastTick = -1;
  #columns: Map<string, number[]> = new Map();
  #channels: Channel[] = [];
  #cursor: Series["cursor"] = null;
  #poller;

  constructor(connection: Connection) {
    super();
    this.#poller = new Poller<Series>(
      connection,
      INTERVAL,
      () => this.#question(),
      (reply, question) => question.channels === this.#channels && this.#take(reply),
    );
    connection.on("welcome", () => {
      this.#cursor = null;
    });
  }

  /** @param channels all that are wanted from now on, each once */
  follow(channels: Channel[]) {
    if (String(channels.map(channelKey)) === String(this.#channels.map(channelKey))) return;
    this.#channels = channels;
    this.#cursor = null;
    if (channels.length === 0) this.#columns.clear();
    this.#poller.poke();
  }

  /** One value for each tick of a stretch, ends included; NaN where there is none. */
  read(channel: Channel, from: number, to: number) {
    const column = this.#columns.get(channelKey(channel)) ?? [];
    const values = new Float64Array(Math.max(0, to - from + 1));
    for (let i = 0; i < values.length; i++) values[i] = column[from + i - this.firstTick] ?? NaN;
    return values;
  }

  /** The last tick at which a channel changed by more than `least`. */
  lastChange(channel: Channel, least: number) {
    const column = this.#columns.get(channelKey(channel)) ?? [];
    let index = column.length - 1;
    while (index > 0 && Math.abs(column[index - 1] - column[column.length - 1]) <= least) index--;
    return this.firstTick + index;
  }

  /** The first tick at which any channel has a value. */
  get firstValueTick() {
    const starts = [...this.#columns.values()].map((column) => column.findIndex(Number.isFinite));
    return this.firstTick + Math.min(...starts.filter((index) => index >= 0));
  }

  #question(): Series | null {
    if (this.#channels.length === 0) return null;
    return { type: "series", channels: this.#channels, cursor: this.#cursor };
  }

  #take({ restart, first_tick: from, values, more, cursor }: SeriesReply) {
    if (restart || from < this.firstTick || from > this.lastTick + 1) {
      this.firstTick = from;
      this.#columns = new Map(this.#channels.map((channel) => [channelKey(channel), []]));
    }
    const columns = [...this.#columns.values()];
    for (const [index, column] of columns.entries()) {
      column.length = from - this.firstTick;
      for (const value of values[index]) column.push(value ?? NaN);
    }
    this.lastTick = from + values[0].length - 1;
    const excess = this.lastTick - this.firstTick - RECORD_TICKS;
    if (excess > TRIM_TICKS) {
      for (const column of columns) column.splice(0, excess);
      this.firstTick += excess;
    }
    this.#cursor = cursor;
    if (more) this.#poller.poke();
    this.emit("change");
  }
}
