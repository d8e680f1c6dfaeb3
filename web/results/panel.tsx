/** The results table with its means and its graph. It needs only a session, so a phone shows it too. */

import { useState } from "preact/hooks";
import { t, tn } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { Segmented } from "../ui/choices.tsx";
import { ExperimentControls } from "./class-bar.tsx";
import { Filing } from "./filing.tsx";
import { Graph } from "./graph.tsx";
import { Means } from "./means.tsx";
import { Readings } from "./readings.tsx";
import { useTable } from "./table.ts";
import { TakeRow } from "./take-row.tsx";

const PAGES = [
  [t("Readings"), Readings],
  [t("Means"), Means],
  [t("Graph"), Graph],
  [t("Save"), Filing],
] as const;

export function ResultsPanel({ session }: { session: Session }) {
  const table = useTable(session);
  const { experiment } = session.room.state;
  const [chosen, setChosen] = useState<{ experiment?: string; page: number } | null>(null);
  if (!table) return null;
  const usual = experiment ? PAGES.findIndex(([, page]) => page === Graph) : 0;
  const open = chosen && chosen.experiment === experiment?.id ? chosen.page : usual;
  const Page = PAGES[open][1];
  return (
    <div class="stack results">
      {experiment && <ExperimentControls session={session} experiment={experiment} />}
      <div class="row results-bar">
        {!experiment && (
          <>
            <TakeRow session={session} />
            <span class="muted" role="status">
              {tn("{count} row", "{count} rows", table.rows.length)}
            </span>
          </>
        )}
        <Segmented
          label={t("Results")}
          value={open}
          onChange={(page) => setChosen({ experiment: experiment?.id, page })}
          options={PAGES.map(([name], index) => [index, name])}
        />
      </div>
      <Page key={table.id} session={session} table={table} />
    </div>
  );
}
