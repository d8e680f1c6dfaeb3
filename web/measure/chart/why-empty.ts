/** Why a graph lacks a line, in words. */

import { useEffect, useState } from "preact/hooks";
import type { Graph } from "../../generated/protocol.ts";
import { problemOf } from "../../lesson/faults.ts";
import type { Session } from "../../room/session.ts";
import { channelsOf } from "../data/channels.ts";
import { WITHHELD } from "./chart.ts";

export function useWhyEmpty({ room, connection }: Session, graph: Graph) {
  const channels = channelsOf([graph]);
  const { parameters, bindings, problems } = room.settings;
  const hidden = parameters.flatMap(({ name, hidden }) => (hidden ? name : []));
  const { readouts } = room.lesson;
  const mayHide = !room.isTeacher && (hidden.length > 0 || readouts);
  const [isWithheld, setWithheld] = useState(false);
  // Only the server knows which readings give a hidden value away.
  useEffect(() => {
    if (!mayHide) return setWithheld(false);
    connection.request({ type: "measure", measures: channels }).then(
      ({ results }) => setWithheld(results.some(({ note }) => note === "hidden")),
      () => {}, // The connection's return asks again.
    );
  }, [mayHide && JSON.stringify([hidden, bindings, readouts, connection.status])]);

  const ids = channels.flatMap(({ body, joint, relative_to }) => [body, joint, relative_to]);
  const lost = problems.find(
    ({ field, values }) => field[1] === "graphs" && ids.includes(String(values.name)),
  );
  return lost ? problemOf(lost) : isWithheld ? WITHHELD : undefined;
}
