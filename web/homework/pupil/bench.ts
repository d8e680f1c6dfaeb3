/** The room in which a pupil runs the experiment. Its table is their work's, and not the room's. */

import { api } from "../../core/api.ts";
import { observable, watch } from "../../core/observable.ts";
import { explain } from "../../core/refusal.ts";
import { readStored, saveHostKey, writeStored } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import type { BenchKey, Command, TableReply, TakenRow, TakeRow } from "../../generated/protocol.ts";
import { keepTable } from "../../results/table.ts";
import { Connection } from "../../room/connection.ts";
import { type Right, Room } from "../../room/room.ts";
import type { Session } from "../../room/session.ts";
import type { OwnWork } from "./own-work.ts";

/** The table can be filled in while there is no room, or no way to it. */
class BenchRoom extends Room {
  override can(right: Right) {
    return right === "edit" || super.can(right);
  }
}

export class Bench {
  @observable accessor session: Session;
  /** Why there is no room. */
  @observable accessor problem = "";
  #work: OwnWork;
  #key: BenchKey | null = null;
  #stops: (() => void)[] = [];
  #taken: { reading: string; row: number } | null = null;

  constructor(work: OwnWork) {
    this.#work = work;
    this.session = this.#sessionFor(null);
  }

  /** The one that this device had before, or else a new one. */
  async open() {
    const name = `${this.#work.shelf}bench`;
    this.problem = "";
    try {
      const key = readStored<BenchKey>(name) ?? (await this.#work.call<BenchKey>("/bench", {}));
      writeStored(name, key);
      this.close();
      this.#key = key;
      this.session = this.#sessionFor(key);
    } catch (error) {
      this.problem = explain(error);
      return;
    }
    const { connection, room } = this.session;
    // Once it has expired, its code may even be another room's.
    const isGone = () => connection.refusal?.code === "not_found" || room.me?.host === false;
    this.#stops.push(watch(isGone, (gone) => gone && this.startAfresh()));
    connection.open();
  }

  startAfresh() {
    writeStored(`${this.#work.shelf}bench`, null);
    return this.open();
  }

  close() {
    for (const stop of this.#stops.splice(0)) stop();
    this.session.connection.close();
  }

  /** The same room with every graph and tool. */
  openInFull() {
    if (!this.#key) return;
    saveHostKey(this.#key.code, this.#key.host_key);
    open(`/r/${this.#key.code}?view=screen`, "_blank", "noopener");
  }

  #sessionFor(key: BenchKey | null): Session {
    const connection = new Connection({
      code: key?.code ?? "",
      view: "screen",
      key: key?.host_key,
    });
    const session = { connection, room: new BenchRoom(connection) };
    const table = keepTable(session, {
      read: async () => this.#table,
      change: (command) => this.#change(command),
    });
    this.#stops.push(
      watch(
        () => this.#work.shown?.table ?? null,
        (latest) => Object.assign(table, { latest }),
      ),
    );
    return session;
  }

  get #table() {
    return this.#work.shown?.table as TableReply;
  }

  #change(command: Command) {
    return command.type === "take_row" ? this.#take(command) : this.#work.editTable(command);
  }

  async #take({ readings }: TakeRow) {
    const { code, host_key } = this.#key as BenchKey;
    const wish = { spec: this.#table.spec, readings };
    const headers = { "Gustlab-Host-Key": host_key };
    const taken = await api<TakenRow>(`/api/rooms/${code}/row`, wish, headers);
    const reading = JSON.stringify([code, taken]);
    // It would pass for a repeat, and make the result look more certain than it is.
    if (
      this.#taken?.reading === reading &&
      this.#table.rows.some(({ id }) => id === this.#taken?.row)
    ) {
      throw new Error(
        t("These readings are in the table already. Reset and run again for a repeat."),
      );
    }
    await this.#work.editTable({ type: "add_rows", rows: [taken.row] });
    this.#taken = { reading, row: Math.max(...this.#table.rows.map(({ id }) => id)) };
  }
}
