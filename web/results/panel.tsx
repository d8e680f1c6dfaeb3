/** The results table with its means and its graph. It needs only a session, so a phone shows it too. */

import { useState } from "preact/hooks";
import { t, tn } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { Segmented } from "../ui/choices.tsx";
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
  const [open, setOpen] = useState(0);
  if (!table) return null;
  const Page = PAGES[open][1];
  return (
    <div class="stack results">
      <div class="row results-bar">
        <TakeRow session={session} />
        <span class="muted" role="status">
          {tn("{count} row", "{count} rows", table.rows.length)}
        </span>
        <Segmented
          label={t("Results")}
          value={open}
          onChange={setOpen}
          options={PAGES.map(([name], index) => [index, name])}
        />
      </div>
      <Page key={table.id} session={session} table={table} />
    </div>
  );
}
