/** This page's copy of what the server records at every step, for some channels. */

import { Emitter } from "../../core/emitter.ts";
import { TICKS_PER_SECOND } from "../../core/scale.ts";
import type { Channel, SceneMessage, Series, SeriesReply } from "../../generated/protocol.ts";
import type { Session } from "../../room/session.ts";
import { channelKey } from "./channels.ts";
import { Column } from "./column.ts";
import { EarlierRuns } from "./earlier-runs.ts";
import { Watcher } from "./watcher.ts";

/** So much more is fetched than is needed, so that looking a little further back takes no wait. */
const SPARE_TICKS = 100 * TICKS_PER_SECOND;
/** ms: with every fourth frame. */
const INTERVAL = 125;

interface Copy {
  columns: Map<string, Column>;
  /** The tick from which it was asked for. */
  start: number;
  firstTick: number;
  lastTick: number;
  /** The middle of a long run, which the server no longer has: its first tick, and the next one kept. */
  gap: number[];
  /** The scene's, once the run has begun. */
  settings?: SceneMessage;
}

const NOTHING: Copy = { columns: new Map(), start: 0, firstTick: 0, lastTick: -1, gap: [0, 0] };

const readFrom = ({ columns }: Copy, channel: Channel, from: number, to: number) =>
  (columns.get(channelKey(channel)) ?? new Column()).read(from, to);

/** Emits "change". */
export class Recording extends Emitter<{ change: undefined }> {
  /** Rises when values that may have been read stop being true. */
  edition = 0;
  readonly earlier = new EarlierRuns();
  #room;
  /** The tick to which the run was last rewound, if it has not gone on since. */
  #rewoundTo = 0;
  #shown = NOTHING;
  /** It takes the other's place once it is whole. */
  #filling = NOTHING;
  #channels: Channel[] = [];
  #cursor: Series["cursor"] = null;
  #watcher;

  /** @param neededFrom gives the earliest tick that will be read, for the newest frame's */
  constructor({ connection, room }: Session, neededFrom: (now: number) => number) {
    super();
    this.#room = room;
    connection.on("frame", ({ tick, lab }) => {
      if (lab?.rewound) this.#rewoundTo = tick;
    });
    this.#watcher = new Watcher<Series>(
      connection,
      INTERVAL,
      () => room.frame && this.#question(Math.max(0, neededFrom(room.frame.tick))),
      (reply, question) => question.channels === this.#channels && this.#take(reply, question),
    );
    connection.on("welcome", () => {
      this.#cursor = null;
    });
  }

  get firstTick() {
    return this.#shown.firstTick;
  }

  get lastTick() {
    return this.#shown.lastTick;
  }

  /** A part of this stretch that the server has no record of, as its two ends. */
  missing(from: number, to: number) {
    const { start, firstTick, gap } = this.#shown;
    const parts = [[start < firstTick ? 0 : firstTick, firstTick], gap];
    return parts.find(([first, next]) => first < next && first <= to && next > from);
  }

  /** @param channels all that are wanted from now on, each once */
  follow(channels: Channel[]) {
    if (JSON.stringify(channels) === JSON.stringify(this.#channels)) return;
    this.#channels = channels;
    this.#cursor = null;
    if (channels.length === 0) this.#shown = this.#filling = NOTHING;
    this.poke();
  }

  /** For when an earlier part may be needed. */
  poke() {
    this.#watcher.poke();
  }

  /** One value for each tick of a stretch, ends included; NaN where there is none. */
  read(channel: Channel, from: number, to: number) {
    return readFrom(this.#shown, channel, from, to);
  }

  #question(needed: number): Series | null {
    if (this.#channels.length === 0) return null;
    const cursor = needed < this.#filling.start ? null : this.#cursor;
    // In strides, so that the question seldom changes.
    const start = Math.max(0, Math.floor(needed / SPARE_TICKS - 1) * SPARE_TICKS);
    return { type: "series", channels: this.#channels, start, cursor };
  }

  #take({ restart, first_tick: from, values, more, gap, cursor }: SeriesReply, asked: Series) {
    if (restart) {
      const columns = new Map(this.#channels.map((one) => [channelKey(one), new Column()]));
      const start = Math.min(asked.start ?? 0, from);
      this.#filling = { ...NOTHING, columns, start, firstTick: from === gap[1] ? start : from };
    }
    const copy = this.#filling;
    for (const [index, column] of [...copy.columns.values()].entries()) {
      column.write(from, values[index]);
      if (gap[1] > copy.gap[1]) column.erase(gap[0], gap[1]);
    }
    Object.assign(copy, { lastTick: from + values[0].length - 1, gap });
    this.#cursor = cursor;
    if (copy.lastTick > 0) copy.settings ??= this.#room.settings;
    if (!more && this.#shown !== copy) {
      const old = this.#shown;
      // A run that is shorter than it was has begun anew, or else has gone on from a rewind.
      const hasGoneOn = this.#rewoundTo > 0 && copy.lastTick >= this.#rewoundTo;
      this.#rewoundTo = 0;
      if (old.settings && copy.lastTick < old.lastTick && !hasGoneOn) {
        const { settings, lastTick } = old;
        this.earlier.add({ settings, lastTick, read: (...what) => readFrom(old, ...what) });
      }
      this.#shown = copy;
      this.edition++;
    }
    this.emit("change");
  }
}
