/** Asks the server one thing at a time, so that a slow link only asks less often. */
import { toast } from "../../core/toast.js";

export class Poller {
  #connection;
  #interval;
  #ask;
  #take;
  #wanted = false;
  #busy = false;
  #complaint = "";

  /**
   * @param {import("../../core/connection.js").Connection} connection
   * @param {number} interval the least time between two questions, in ms
   * @param {() => {type: string} | null} ask gives the next question, if there is one
   * @param {(reply: any, question: any) => void} take
   */
  constructor(connection, interval, ask, take) {
    this.#connection = connection;
    this.#interval = interval;
    this.#ask = ask;
    this.#take = take;
    // Whatever changes the world brings a frame, and a hidden page gets none.
    connection.on("frame", () => this.poke());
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

  /** The status badge already tells of a lost connection. @param {Error} error */
  #fail({ message }) {
    if (this.#connection.status !== "live" || message === this.#complaint) return;
    this.#complaint = message;
    toast(`Could not measure: ${message}`, "error");
  }
}
