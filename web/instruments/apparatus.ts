/** What a room's instruments show, and what this device's user has done with them in this run. */

import { batch, computed } from "@preact/signals";
import { observable, watch } from "../core/observable.ts";
import type { InstrumentsReply, ReadInstruments } from "../generated/protocol.ts";
import { Watcher } from "../measure/data/watcher.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";
import { specsIn } from "./specs.ts";

/** ms between answers. */
const INTERVAL = 100;

const known = new WeakMap<Room, Apparatus>();

/** There is one for a room, so that a table takes what the instruments show. */
export function apparatusOf(session: Session) {
  const apparatus = known.get(session.room) ?? new Apparatus(session);
  known.set(session.room, apparatus);
  return apparatus;
}

export class Apparatus {
  @observable accessor shown: InstrumentsReply | null = null;
  /** For each gate, which of its passages is read, if not the first. */
  @observable accessor passages: Record<string, number> = {};
  /** The run's times at which the stopwatch was pressed. */
  @observable accessor presses: number[] = [];
  /** The number of the tape's strip that is read, if not the lesson's. */
  @observable accessor strip: number | null = null;
  /** What the user has read off the rule, in metres. */
  @observable accessor byEye: number | null = null;
  /** The body at which the rule is read, if not its own. */
  @observable accessor pointer: string | null = null;
  /** How many racks are showing. With none, the server is not asked. */
  @observable accessor watchers = 0;
  readonly room: Room;

  constructor(readonly session: Session) {
    const { connection, room } = session;
    this.room = room;
    const watcher = new Watcher<ReadInstruments>(
      connection,
      INTERVAL,
      () => {
        const { timer, tape, meter, rule } = this.specs;
        return this.watchers > 0 && (timer || tape || meter || rule)
          ? { type: "instruments", pointer: this.pointer }
          : null;
      },
      (reply) => {
        this.shown = reply;
      },
    );
    watch(
      () => [this.pointer, this.watchers],
      () => watcher.poke(),
    );
    // What was read under another load must not be taken for this one's.
    const sliders = computed(() => String(room.settings.parameters.map(({ value }) => value)));
    sliders.subscribe(() => Object.assign(this, { byEye: null }));
    room.on("jump", () => this.#forget());
    connection.on("scene", () => {
      if (!this.specs.rule) this.pointer = null;
    });
  }

  /** Those that are out. */
  get specs() {
    return specsIn(this.room);
  }

  /** A reading of the last run, or of another moment, must not be taken for one of this. */
  #forget() {
    batch(() => {
      Object.assign(this, { shown: null, byEye: null });
      if (this.room.frame?.tick === 0)
        Object.assign(this, { passages: {}, presses: [], strip: null });
    });
  }
}
