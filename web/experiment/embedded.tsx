/** A visitor's own copy inside another page starts with the simple view, if it has an experiment. */

import { signal } from "@preact/signals";
import { ofLesson, t } from "../core/text.ts";
import { Graph } from "../results/graph.tsx";
import { useTable } from "../results/table.ts";
import { TakeRow } from "../results/take-row.tsx";
import { sourceOf } from "../room/copies.ts";
import type { Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { StatusBadge } from "../ui/parts.tsx";
import { RichText } from "../ui/rich-text.tsx";
import { Workbench } from "./workbench.tsx";

const wantsAllTools = signal(false);

export const isSimplyEmbedded = ({ embedded, room, connection }: App) =>
  embedded &&
  !wantsAllTools.value &&
  room.isHost &&
  sourceOf(connection.code)?.startsWith("/s/") === true &&
  Boolean(room.lesson.experiment);

export function EmbeddedExperiment({ session }: { session: Session }) {
  const { connection, room } = session;
  const { question, experiment } = room.lesson;
  const table = useTable(session);
  const used = table?.spec.columns.some(({ reading }) => reading);

  function showAllTools() {
    connection.send({ type: "stop_at", time: null });
    wantsAllTools.value = true;
  }

  return (
    <div class="simple-page" onKeyDown={(event) => event.stopPropagation()}>
      <header>
        <h1>{ofLesson(room.settings.title)}</h1>
        <StatusBadge connection={connection} />
        <Button label={t("All tools")} kind="small" onClick={showAllTools} />
      </header>
      <main>
        <Workbench
          session={session}
          seconds={experiment?.seconds}
          instruments={used ? undefined : []}
          lead={
            question && (
              <p>
                <RichText text={room.fill(question)} />
              </p>
            )
          }
        >
          <TakeRow session={session} />
          {table && table.rows.length > 0 && <Graph session={session} table={table} plain />}
        </Workbench>
      </main>
    </div>
  );
}
