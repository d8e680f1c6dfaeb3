/** The room's results table. The server works out all of it; the page asks while it is in sight. */

import { useEffect } from "preact/hooks";
import { observable } from "../core/observable.ts";
import { throttle } from "../core/throttle.ts";
import type { Command, TableColumn, TableReply, TableSpec } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";

export type TableProps = { session: Session; table: TableReply };

/** Thirty phones on one Wi-Fi need not each fetch the table for each point. */
const PUPILS_GAP_MS = 1500;

/** A class experiment's table is the host's alone. */
export const mayChange = ({ room }: Session) =>
  room.can("edit") && (room.isHost || !room.state.experiment);

/** Where a table is kept. Both reject with a Refusal. */
interface Keeper {
  read(): Promise<TableReply>;
  change(command: Command): Promise<unknown>;
}

class Table {
  @observable accessor latest: TableReply | null = null;
  #queue: Promise<unknown> = Promise.resolve();
  #isRereading = false;

  readonly rereadSoon = throttle(PUPILS_GAP_MS, () => this.reread());

  constructor(readonly keeper: Keeper) {}

  /** However often it is called, one question waits at most. */
  reread() {
    if (this.#isRereading) return;
    this.#isRereading = true;
    // A lost connection shows elsewhere, and its return reads the table again.
    this.#inTurn(() => {
      this.#isRereading = false;
      return this.#read();
    }).catch(() => {});
  }

  /** Each is made from the table as the one before left it. Rejects with a Refusal. */
  change(make: (table: TableReply) => Command) {
    const meant = this.latest?.id;
    return this.#inTurn(async () => {
      const table = this.latest ?? (await this.#read());
      await this.keeper.change({ table: meant, ...make(table) } as Command);
      return this.#read();
    });
  }

  changeSpec(make: (spec: TableSpec) => object) {
    return this.change(
      ({ spec }) => ({ type: "set_table", spec: { ...spec, ...make(spec) } }) as Command,
    );
  }

  changeColumn(name: string, fields: Partial<TableColumn>) {
    return this.changeSpec(({ columns }) => ({
      columns: columns.map((one) => (one.name === name ? { ...one, ...fields } : one)),
    }));
  }

  async #read() {
    const table = await this.keeper.read();
    this.latest = table;
    return table;
  }

  #inTurn<Value>(job: () => Promise<Value>) {
    const done = this.#queue.then(job, job);
    this.#queue = done;
    return done;
  }
}

const known = new WeakMap<Room, Table>();

export const tableOf = (session: Session) =>
  known.get(session.room) ??
  keepTable(session, {
    read: () => session.connection.request({ type: "table" }),
    change: (command) => session.connection.request(command),
  });

/** From now on this is the session's table. It need not be its room's. */
export function keepTable(session: Session, keeper: Keeper) {
  const table = new Table(keeper);
  known.set(session.room, table);
  return table;
}

/** Null until it has come. The scene gives a new table its columns, and the theory its constants. */
export function useTable(session: Session) {
  const { connection, room } = session;
  const table = tableOf(session);
  useEffect(() => {
    if (connection.status !== "live") return;
    if (room.isPupil && room.state.experiment) table.rereadSoon.push(null);
    else table.reread();
  }, [connection.status, room.state.table, room.settings]);
  return table.latest;
}
