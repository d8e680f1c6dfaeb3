/** Present values in full precision. One question serves every instrument that wants some. */

import { Emitter } from "../../core/emitter.ts";
import { watch } from "../../core/observable.ts";
import type { Readout, ReadoutReply } from "../../generated/protocol.ts";
import type { App } from "../../screen/app.ts";
import { Watcher } from "./watcher.ts";

type Wish = Pick<Readout, "bodies" | "joints" | "system" | "histogram">;

/** ms: with every second frame. */
const INTERVAL = 60;
/** Enough to reach back to the moment being drawn, which lags the server's. */
const KEPT = 8;

/** Emits "readout" with each new one. */
export class Readouts extends Emitter<{ readout: ReadoutReply }> {
  /** Each passes through this as it comes. */
  adapt = (readout: ReadoutReply) => readout;
  /** Oldest first. */
  #recent: ReadoutReply[] = [];
  #wishes = new Set<() => Wish | false>();
  #watcher;
  #room;

  constructor({ connection, room }: App) {
    super();
    this.#room = room;
    this.#watcher = new Watcher<Readout>(
      connection,
      INTERVAL,
      () => this.#question(),
      (readout) => this.#take(this.adapt(readout)),
    );
  }

  /**
   * @param wish what an instrument needs at the moment
   * @returns withdraws it
   */
  serve(wish: () => Wish | false) {
    this.#wishes.add(wish);
    const stop = watch(wish, () => this.#watcher.renew());
    return () => {
      this.#wishes.delete(wish);
      stop();
    };
  }

  /** The readouts on either side of the moment being drawn, and how far it lies between them. */
  get drawn(): { before: ReadoutReply; after: ReadoutReply; share: number } | undefined {
    const tick = this.#room.moment;
    const next = this.#recent.findIndex((readout) => readout.tick >= tick);
    const after = this.#recent[next < 0 ? this.#recent.length - 1 : next];
    if (next <= 0 || !after) return after && { before: after, after, share: 1 };
    const before = this.#recent[next - 1];
    return { before, after, share: (tick - before.tick) / (after.tick - before.tick) };
  }

  /** For values that cannot be blended: the one readout nearest to the moment being drawn. */
  get nearest() {
    const { before, after, share = 1 } = this.drawn ?? {};
    return share < 0.5 ? before : after;
  }

  /** A quantity of the whole system at the moment being drawn, or NaN. */
  ofSystem(quantity: string) {
    const { before, after, share = 1 } = this.drawn ?? {};
    const end = after?.system?.[quantity] ?? NaN;
    return (1 - share) * (before?.system?.[quantity] ?? end) + share * end;
  }

  #question(): Readout | null {
    const wishes = [...this.#wishes].flatMap((wish) => wish() || []);
    if (wishes.length === 0) {
      this.#recent = [];
      return null;
    }
    return {
      type: "readout",
      bodies: [...new Set(wishes.flatMap((wish) => wish.bodies ?? []))],
      joints: wishes.flatMap((wish) => wish.joints ?? []),
      system: wishes.some((wish) => wish.system),
      histogram: wishes.some((wish) => wish.histogram),
    };
  }

  #take(readout: ReadoutReply) {
    const earlier = this.#recent.filter(({ tick }) => tick < readout.tick);
    this.#recent = [...earlier.slice(1 - KEPT), readout];
    this.emit("readout", readout);
  }
}
