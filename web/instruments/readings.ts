/** Every instrument of the lesson format, and what those that are out read. */

import type { TableColumn } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { apparatusOf } from "./apparatus.ts";
import type { Instrument, Kind, Reading, SpecOf } from "./instrument.ts";
import { masses } from "./masses.tsx";
import { meter } from "./meter.tsx";
import { rule } from "./rule.tsx";
import { stopwatch } from "./stopwatch.tsx";
import { tape } from "./tape.tsx";
import { timer } from "./timer.tsx";

export type { Reading };

export const INSTRUMENTS: { [Of in Kind]: Instrument<SpecOf<Of>> } = {
  timer,
  stopwatch,
  tape,
  meter,
  masses,
  rule,
};

/** Those that are out, each with what it is given. */
export function instrumentsOf(session: Session) {
  const apparatus = apparatusOf(session);
  return (Object.keys(INSTRUMENTS) as Kind[]).flatMap((kind) => {
    const spec = apparatus.specs[kind];
    const instrument = INSTRUMENTS[kind] as Instrument<SpecOf<Kind>>;
    return spec ? { kind, instrument, props: { apparatus, spec } } : [];
  });
}

export const readingsOf = (session: Session): Reading[] =>
  instrumentsOf(session).flatMap(({ instrument, props }) => instrument.readings(props));

/** By name, those that a table's columns take. */
export function readingsFor(session: Session, columns: TableColumn[]) {
  const taken = readingsOf(session).filter(({ name }) => columns.some((c) => c.reading === name));
  return Object.fromEntries(taken.map(({ name, value }) => [name, value]));
}
