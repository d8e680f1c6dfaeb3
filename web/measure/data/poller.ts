/** Asks the server one thing at a time, so that a slow link only asks less often. */

import { t } from "../../core/text.ts";
import type { Hits, Measure, ReadInstruments, Readout, Series } from "../../generated/protocol.ts";
import type { Connection, ReplyTo } from "../../room/connection.ts";
import { toast } from "../../ui/toast.tsx";

export class Poller<Asked extends Hits | Measure | ReadInstruments | Readout | Series> {
  /** Ends the asking at each frame. */
  readonly stop: () => void;
  #connection;
  #interval;
  #ask;
  #take;
  #wanted = false;
  #busy = false;
  #complaint = "";

  /**
   * @param interval the least time between two questions, in ms
   * @param ask gives the next question, if there is one
   */
  constructor(
    connection: Connection,
    interval: number,
    ask: () => Asked | null,
    take: (reply: ReplyTo<Asked>, question: Asked) => void,
  ) {
    this.#connection = connection;
    this.#interval = interval;
    this.#ask = ask;
    this.#take = take;
    // Whatever changes the world brings a frame, and a hidden page gets none.
    this.stop = connection.on("frame", () => this.poke());
  }

  /** Ask again as soon as the pace allows. */
  async poke() {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#wanted && this.#connection.status === "live") {
        this.#wanted = false;
        const question = this.#ask();
        if (!question) break;
        const pause = new Promise((resolve) => setTimeout(resolve, this.#interval));
        const reply = await this.#connection.request(question).catch((error) => this.#fail(error));
        if (reply) this.#take(reply, question);
        await pause;
      }
    } finally {
      this.#busy = false;
    }
  }

  /** The status badge already tells of a lost connection. */
  #fail({ message }: Error) {
    if (this.#connection.status !== "live" || message === this.#complaint) return;
    this.#complaint = message;
    toast(t("Could not measure: {reason}", { reason: message }), "error");
  }
}
