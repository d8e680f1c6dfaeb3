/** A pupil's own room for a class experiment, on a second socket beside the class's. */

import { useEffect, useState } from "preact/hooks";
import { explain } from "../core/refusal.ts";
import { readStored, writeStored } from "../core/storage.ts";
import type { ExperimentState } from "../generated/protocol.ts";
import { setParameter } from "../lesson/sliders.tsx";
import { Connection } from "../room/connection.ts";
import { Room } from "../room/room.ts";
import { command, type Session } from "../room/session.ts";

/** The latest alone: a bench holds nothing that has been sent. */
const STORED = "bench";
type Stored = { owner: string; code: string; key: string };

export function useBench(
  session: Session,
  { id, choose, vary }: ExperimentState,
  view: Connection["view"],
) {
  const { connection, room } = session;
  const owner = `${id} ${room.me?.id}`;
  const [stored, setStored] = useState(() => readStored<Stored>(STORED));
  const [bench, setBench] = useState<Session | null>(null);
  const [problem, setProblem] = useState("");
  const own = stored?.owner === owner ? stored : null;
  const dealt = choose ? null : (room.me?.dealt ?? null);
  const isLive = connection.status === "live";

  function keep(made: Stored | null) {
    writeStored(STORED, made);
    setStored(made);
  }

  function join() {
    setProblem("");
    connection.request({ type: "join_experiment" }).then(
      ({ code, host_key }) => keep({ owner, code, key: host_key }),
      (error) => setProblem(explain(error)),
    );
  }

  // Whoever came late has no value yet.
  useEffect(() => {
    if (isLive && !choose && dealt === null) command(session, { type: "next_value" });
  }, [isLive, dealt]);
  useEffect(() => {
    if (isLive && !own) join();
  }, [isLive, own, owner]);
  useEffect(() => {
    if (!own) return;
    const line = new Connection({ code: own.code, view, key: own.key });
    setBench({ connection: line, room: new Room(line) });
    line.open();
    return () => {
      line.close();
      setBench(null);
    };
  }, [own]);

  const refusal = bench?.connection.refusal;
  const isUp = bench?.connection.status === "live" && bench.room.described;
  // It has given way to other rooms, and its code may be another's by now.
  const isLost = refusal?.code === "not_found" || (isUp && !bench.room.isHost);
  useEffect(() => {
    if (isLost) keep(null);
  }, [isLost]);

  const slider = bench?.room.settings.parameters.find(({ name }) => name === vary.parameter);
  const isOff = isUp && slider && dealt !== null && slider.value !== dealt;
  useEffect(() => {
    if (isOff) command(bench, { type: "edit", edits: [setParameter(slider.name, dealt)] });
  }, [isOff, dealt]);

  return {
    bench: bench?.room.described && !isLost ? bench : null,
    problem: problem || (isLost ? "" : (refusal?.message ?? "")),
    retry: own ? () => keep(null) : join,
  };
}
