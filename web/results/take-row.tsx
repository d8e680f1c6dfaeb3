/** One press for each run. */

import { t, tn } from "../core/text.ts";
import { readingsFor } from "../instruments/readings.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { toastError } from "../ui/toast.tsx";
import { mayChange, tableOf, useTable } from "./table.ts";

export function TakeRow({ session }: { session: Session }) {
  const columns = useTable(session)?.spec.columns ?? [];

  function take() {
    const readings = readingsFor(session, columns);
    tableOf(session)
      .change(() => ({ type: "take_row", readings }))
      .catch(toastError);
  }

  const hasSource = columns.some(
    ({ parameter, measure, reading }) => parameter || measure || reading,
  );
  if (!hasSource || !mayChange(session)) return null;
  return <Button label={t("Take a row")} kind="primary small" onClick={take} />;
}

/** Beside the instruments. It counts the rows, as the table may be out of sight. */
export function RowTaker({ session }: { session: Session }) {
  const table = useTable(session);
  if (!table?.spec.columns.some(({ reading }) => reading) || !mayChange(session)) return null;
  return (
    <div class="row-taker">
      <TakeRow session={session} />
      <span class="muted" role="status">
        {tn("{count} row", "{count} rows", table.rows.length)}
      </span>
    </div>
  );
}
