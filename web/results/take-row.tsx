/** One press for each run. */

import { t } from "../core/text.ts";
import { readingsOf } from "../instruments/readings.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { toastError } from "../ui/toast.tsx";
import { tableOf, useTable } from "./table.ts";

export function TakeRow({ session }: { session: Session }) {
  const columns = useTable(session)?.spec.columns ?? [];

  function take() {
    const read = readingsOf(session).filter(({ name }) => columns.some((c) => c.reading === name));
    const readings = Object.fromEntries(read.map(({ name, value }) => [name, value]));
    tableOf(session)
      .change(() => ({ type: "take_row", readings }))
      .catch(toastError);
  }

  const hasSource = columns.some(
    ({ parameter, measure, reading }) => parameter || measure || reading,
  );
  if (!hasSource || !session.room.can("edit")) return null;
  return <Button label={t("Take a row")} kind="primary small" onClick={take} />;
}
