/** Which charts are out, what they share, and when they are drawn. */

import { signal } from "@preact/signals";
import { observable, watch } from "../../core/observable.ts";
import { theme } from "../../core/theme.ts";
import type { Graph } from "../../generated/protocol.ts";
import type { App } from "../../screen/app.ts";
import { channelsOf } from "../data/channels.ts";
import type { Readouts } from "../data/readouts.ts";
import { Recording } from "../data/recording.ts";
import { CHARTS, type Setup } from "../setup.ts";
import { TimeWindow } from "./time-window.ts";

/** ms between drawings, which leaves most display frames to the scene. */
const DRAW_INTERVAL = 45;
/** A long window takes longer to draw and changes more slowly: one ms more for so many ticks. */
const TICKS_PER_MS = 200;
/** On a screen this low, charts wait to be asked for. */
const LOW_SCREEN = "(max-height: 520px)";

export type Charted = Graph | keyof typeof CHARTS;

export class Dock {
  @observable accessor open = false;
  /** What the user last asked to see: a new chart, or with null the dock itself. */
  @observable accessor wanted: { chart: Charted | null } | null = null;
  readonly recording: Recording;
  readonly time = new TimeWindow();
  /** Counts the drawings. */
  #beat = signal(0);
  #setup: Setup;
  /** Why the charts are to be drawn again. The user waits less than the run does. */
  #stale: "run" | "user" | null = null;

  constructor(app: App, setup: Setup, readouts: Readouts) {
    this.#setup = setup;
    this.recording = new Recording(app, (now) => this.time.earliest(now));
    watch(
      () => (this.open ? channelsOf(setup.graphs).map(setup.counted) : []),
      (channels) => this.recording.follow(channels),
    );
    readouts.serve(() => {
      const histogram = setup.shows("histogram");
      return this.open && (histogram || setup.shows("energy")) && { system: true, histogram };
    });
    this.#followSetup(app);
    this.#keepDrawing(app, readouts);
  }

  get charts(): Charted[] {
    const summaries = Object.keys(CHARTS).filter((name) => this.#setup.shows(name)) as Charted[];
    return [...this.#setup.graphs, ...summaries];
  }

  redraw() {
    this.#stale = "user";
  }

  /** Read what changes unobserved, so that the reader is drawn again at the charts' own pace. */
  following<Value>(read: () => Value) {
    void this.#beat.value;
    return read();
  }

  #followSetup({ room }: App) {
    let before = { charts: this.charts, lessons: this.#setup.lessons };
    watch(
      () => ({ charts: this.charts, lessons: this.#setup.lessons }),
      (now) => {
        const byLesson = now.lessons !== before.lessons;
        const added = now.charts.find((chart) => byLesson || !before.charts.includes(chart));
        before = now;
        const range = this.#setup.range?.map((seconds) => Math.round(room.scale.ticks(seconds)));
        if (byLesson) this.recording.earlier.forget();
        if (byLesson) this.time.startOver(range ?? null);
        else if (added) this.wanted = { chart: added };
        const opens = added !== undefined && !(byLesson && matchMedia(LOW_SCREEN).matches);
        this.open = now.charts.length > 0 && (opens || this.open);
      },
    );
  }

  #keepDrawing({ room, view }: App, readouts: Readouts) {
    const { recording, time } = this;
    let drawn = { at: 0, moment: NaN };
    const spoil = () => {
      this.#stale ??= "run";
    };
    recording.on("change", spoil);
    readouts.on("readout", spoil);
    time.on("change", () => {
      this.redraw();
      recording.poke();
    });
    watch(
      () => theme.colors,
      () => this.redraw(),
    );
    room.on("frame", (frame) => time.watchForRest(frame, room.paused));
    view.on("draw", () => {
      if (room.moment !== drawn.moment) spoil();
      const wait =
        DRAW_INTERVAL + (this.#stale === "run" ? (time.to - time.from) / TICKS_PER_MS : 0);
      if (!this.open || !this.#stale || performance.now() - drawn.at < wait) return;
      this.#stale = null;
      const recorded = Math.max(0, recording.lastTick);
      const now = Math.min(room.tick, recorded);
      const longest = Math.max(
        0,
        ...recording.earlier.of(room.settings).map((run) => run.lastTick),
      );
      time.advance(recording.firstTick, now, room.frame?.lab?.rewound ? recorded : now, longest);
      // A range stays, to be read in the next run too.
      if (time.mark && !time.range && time.mark.end > recorded) time.unpin();
      drawn = { at: performance.now(), moment: room.moment };
      this.#beat.value++;
    });
  }
}
