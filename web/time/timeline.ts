/** Moving through the run, and the keys that run time. */

import { clamp } from "../core/math.ts";
import { observable } from "../core/observable.ts";
import { t } from "../core/text.ts";
import { command, type Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";

export class Timeline {
  /** Where the user last asked to be, until the server is there. */
  @observable accessor #wanted: number | null = null;
  #seeking = false;
  #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  get tick() {
    return this.#wanted ?? this.#session.room.frame?.tick ?? 0;
  }

  /** The first and last tick that can be reached. */
  get history() {
    return this.#session.room.lab.history ?? [0, 0];
  }

  nudge(ticks: number) {
    // Time zero can be shown even when what followed it is gone.
    const [first, last] = this.history;
    this.seek(clamp(this.tick + ticks, ticks < 0 ? Math.min(first, this.tick) : first, last));
  }

  /** A seek may replay seconds of the run, so only the newest wish waits its turn. */
  async seek(tick: number) {
    this.#wanted = tick;
    if (this.#seeking) return;
    this.#seeking = true;
    let asked: number;
    do {
      asked = this.#wanted;
    } while (
      (await command(this.#session, { type: "seek", tick: asked })) &&
      asked !== this.#wanted
    );
    this.#seeking = false;
    // The answer comes before the frame that shows it.
    this.#session.room.once("frame", () => {
      if (!this.#seeking) this.#wanted = null;
    });
  }
}

export function timeControls({ connection, room }: Session, timeline: Timeline) {
  return {
    reset: { label: t("Reset"), key: "r", run: () => connection.send({ type: "reset" }) },
    back: { label: t("Step back"), key: ",", run: () => timeline.nudge(-1) },
    play: {
      label: t("Play or pause"),
      key: " ",
      run: () => connection.send({ type: "pause", paused: !room.paused }),
    },
    step: {
      label: t("Step forward"),
      key: ".",
      run: () => connection.send({ type: "step", steps: 1 }),
    },
  };
}

export function mountTime(app: App) {
  const timeline = new Timeline(app);
  for (const control of Object.values(timeControls(app, timeline))) {
    app.shortcuts.add({ ...control, available: () => app.room.can("time") });
  }
  return timeline;
}
