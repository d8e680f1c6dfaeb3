/** Keeps a request to measure standing on the server, which answers whenever the world has changed. */

import { Refusal } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import type { Series, Watch, WatchedMessage } from "../../generated/protocol.ts";
import type { Connection, ReplyTo } from "../../room/connection.ts";
import { toast } from "../../ui/toast.tsx";

type Cursor = Series["cursor"];

let lastId = 0;

export class Watcher<Asked extends NonNullable<Watch["request"]>> {
  #connection;
  #interval;
  #ask;
  #take;
  #stops;
  #id = 0;
  /** As the server has it: each reply's cursor takes the place of the one before. */
  #standing: Asked | null = null;
  #cursor: Cursor = null;
  #isWanted = false;
  #isResting = false;

  /**
   * @param interval the least time between two answers, and between two changes of question, in ms
   * @param ask gives the present question, if there is one, from the last reply's cursor
   */
  constructor(
    connection: Connection,
    interval: number,
    ask: (cursor: Cursor) => Asked | null,
    take: (reply: ReplyTo<Asked>, question: Asked) => void,
  ) {
    this.#connection = connection;
    this.#interval = interval;
    this.#ask = ask;
    this.#take = take;
    this.#stops = [
      connection.on("frame", () => this.poke()),
      connection.on("watched", (message) => this.#receive(message)),
      connection.on("welcome", () => {
        this.#standing = this.#cursor = null;
      }),
    ];
  }

  readonly stop = () => {
    for (const stop of this.#stops) stop();
    this.#ask = () => null;
    this.#put(null);
  };

  /** Have it answered again, even if neither it nor the world has changed. */
  renew() {
    this.#put(null);
    this.poke();
  }

  /** The question may have changed. */
  poke() {
    this.#isWanted = this.#isResting;
    if (this.#isResting || this.#connection.status !== "live") return;
    const question = this.#ask(this.#cursor);
    if (JSON.stringify(question) === JSON.stringify(this.#standing)) return;
    this.#put(question);
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      if (this.#isWanted) this.poke();
    }, this.#interval);
  }

  #put(request: Asked | null) {
    if (this.#standing) this.#connection.send({ type: "watch", id: this.#id, request: null });
    this.#standing = request;
    this.#id = ++lastId;
    if (!request) return;
    this.#connection.send({ type: "watch", id: this.#id, request, period_ms: this.#interval });
  }

  #receive({ id, reply }: WatchedMessage) {
    const question = this.#standing;
    if (id !== this.#id || !question) return;
    if (reply.type === "error") {
      toast(t("Could not measure: {reason}", { reason: Refusal.from(reply).message }), "error");
      return;
    }
    if ("cursor" in reply) {
      this.#cursor = reply.cursor;
      this.#standing = { ...question, cursor: reply.cursor };
    }
    this.#take(reply as ReplyTo<Asked>, question);
  }
}
