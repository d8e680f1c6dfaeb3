/** Any chart as a table, for those who cannot see it. */

import { useMemo, useState } from "preact/hooks";
import { t, tn } from "../../core/text.ts";
import { Button } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choices.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { type Chart, entryText } from "./chart.ts";

/** The first can be heard through, and the last has each step of a short run. */
const LENGTHS = [20, 60, 300];

interface Props {
  chart: Pick<Chart, "title" | "tabulate"> & Partial<Chart>;
  note?: string;
}

export function AsTable({ chart, note }: Props) {
  const { title } = chart;
  return (
    <Button
      label={t("As a table")}
      aria-label={t("{title} as a table", { title })}
      kind="small on-focus"
      onClick={() => openDialog(title, () => <Table chart={chart} note={note} />)}
    />
  );
}

/** It holds still while it is read. */
function Table({ chart, note }: Props) {
  const [most, setMost] = useState(LENGTHS[0]);
  const [{ headings, rows, isSampled }, legend] = useMemo(
    () => [chart.tabulate(most), chart.legend?.()] as const,
    [most],
  );
  const facts = (legend?.entries ?? []).filter(({ facts }) => facts?.length).map(entryText);
  return (
    <>
      {[note ?? legend?.note, ...facts].map((line) => line && <p key={line}>{line}</p>)}
      {isSampled && (
        <Segmented
          label={t("Length of the table")}
          options={LENGTHS.map((count) => [
            count,
            tn("Up to {count} row", "Up to {count} rows", count),
          ])}
          value={most}
          onChange={setMost}
        />
      )}
      <div class="value-table" role="group" aria-label={t("Values")} tabIndex={0}>
        <table class="table" aria-label={chart.title}>
          <thead>
            <tr>
              {headings.map((heading, index) => (
                <th key={index} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([first, ...rest], row) => (
              <tr key={row}>
                <th scope="row">{first}</th>
                {rest.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
