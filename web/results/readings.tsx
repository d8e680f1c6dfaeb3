/** The table's rows, as they were taken, typed or pasted. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../core/numbers.ts";
import { t, tn } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { TableColumn, TableRow, UpdateRow } from "../generated/protocol.ts";
import { TIME_ICONS } from "../time/icons.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { usePending } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { useNumberEntry } from "../ui/number-field.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { openRun } from "./class-bar.tsx";
import { openColumn, openNewColumn } from "./columns.tsx";
import { openPaste } from "./paste-dialog.tsx";
import { mayChange, type TableProps, tableOf } from "./table.ts";
import { digitsOf, headingOf, sourceName } from "./words.ts";

/** A field for each of a data logger's values would make the page slow. */
const LATEST_ROWS = 60;

export function Readings({ session, table }: TableProps) {
  const { spec, rows } = table;
  const mayEdit = mayChange(session);
  const [showsAll, setShowsAll] = useState(false);
  const [typedRow, setTypedRow] = useState(0);
  const body = useRef<HTMLTableSectionElement>(null);
  const first = showsAll ? 0 : Math.max(0, rows.length - LATEST_ROWS);
  useLayoutEffect(() => {
    if (typedRow) body.current?.querySelector<HTMLElement>("tr:last-child .input")?.focus();
  }, [typedRow]);

  async function typeRow() {
    const real = rows[rows.length - 1]?.real ?? false;
    const after = await tableOf(session).change(() => ({ type: "add_rows", rows: [{ real }] }));
    setTypedRow(after.rows[after.rows.length - 1].id);
  }

  function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!mayEdit || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    openPaste(session, text);
  }

  return (
    <div class="stack" onPaste={onPaste}>
      {first > 0 && (
        <Button
          label={tn("Show {count} earlier row", "Show {count} earlier rows", first)}
          kind="small"
          onClick={() => setShowsAll(true)}
        />
      )}
      {spec.columns.length > 0 && (
        <div class="sheet" role="group" aria-label={t("Readings")} tabIndex={0}>
          <table class="readings">
            <thead>
              <tr>
                <th scope="col">{t("Use")}</th>
                {spec.columns.map((column) => (
                  <th key={column.name} scope="col">
                    <button
                      type="button"
                      disabled={!mayEdit}
                      onClick={() => openColumn(session, column)}
                    >
                      {headingOf(column)}
                      {(column.label || column.formula) && (
                        <small>
                          {column.formula ? `${column.name} = ${column.formula}` : column.name}
                        </small>
                      )}
                    </button>
                  </th>
                ))}
                <th scope="col">{t("Source")}</th>
              </tr>
            </thead>
            <tbody ref={body}>
              {rows.slice(first).map((row, index) => (
                <Row key={row.id} {...{ session, table, row }} number={first + index + 1} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {rows.length === 0 && (
        <p class="muted">
          {!mayEdit
            ? t("There are no readings yet.")
            : spec.columns.length > 0
              ? t("Take or type a row for each run. Rows with the same settings are repeats.")
              : t("Add a column for what you change, and one for what you measure.")}
        </p>
      )}
      {rows.some(({ disturbed }) => disturbed) && (
        <p class="muted">{t("* Wind, a hand or an edit disturbed that run.")}</p>
      )}
      {mayEdit && (
        <div class="row">
          {spec.columns.length > 0 && (
            <Button
              label={t("Type a row")}
              kind="small"
              onClick={() => typeRow().catch(toastError)}
            />
          )}
          <Button label={t("Paste readings")} kind="small" onClick={() => openPaste(session, "")} />
          <Button label={t("Add a column")} kind="small" onClick={() => openNewColumn(session)} />
        </div>
      )}
    </div>
  );
}

function Row({ session, table, row, number }: TableProps & { row: TableRow; number: number }) {
  const { columns } = table.spec;
  const mayEdit = mayChange(session);
  const update = (fields: Partial<UpdateRow>) =>
    tableOf(session).change(() => ({ ...fields, type: "update_row", row: row.id }));
  const [isUsed, setUsed] = usePending(!row.left_out, (used) => update({ left_out: !used }));

  async function remove() {
    const { id, point: _, ...kept } = row;
    const entered = Object.entries(row.values).filter(([name]) =>
      columns.some((column) => column.name === name && !column.formula),
    );
    const rows = [{ ...kept, values: Object.fromEntries(entered) }];
    await tableOf(session).change(() => ({ type: "remove_row", row: id }));
    const run = () =>
      tableOf(session)
        .change(() => ({ type: "add_rows", table: table.id, rows }))
        .catch(toastError);
    toast(t("Deleted row {number}.", { number }), "info", { label: t("Undo"), run });
  }

  return (
    <tr class={isUsed ? "" : "left-out"}>
      <th scope="row">
        <label class="check">
          <input
            type="checkbox"
            aria-label={t("Use row {number}", { number })}
            checked={isUsed}
            disabled={!mayEdit}
            onChange={({ currentTarget }) => setUsed(currentTarget.checked).catch(toastError)}
          />
          {row.disturbed ? `${number}*` : number}
        </label>
      </th>
      {columns.map((column) => (
        <td key={column.name} class="number">
          {mayEdit && !column.formula ? (
            <Cell
              {...{ column, number }}
              value={row.values[column.name] ?? null}
              set={(value) => update({ values: { [column.name]: value } })}
            />
          ) : (
            formatNumber(row.values[column.name] ?? NaN, digitsOf(column))
          )}
        </td>
      ))}
      <td class="row-end">
        {row.point?.mine && <span class="chip">{t("You")}</span>}
        {row.point ? (
          <span class="source">{row.point.measured ? t("measured") : t("read off")}</span>
        ) : (
          <button
            type="button"
            class={row.real ? "source real" : "source"}
            title={sourceName(row.real)}
            disabled={!mayEdit}
            onClick={() => update({ real: !row.real }).catch(toastError)}
          >
            {row.real ? t("real") : t("sim")}
          </button>
        )}
        {mayEdit && row.point && (
          <IconButton
            label={t("Open the run of row {number}", { number })}
            icon={TIME_ICONS.play}
            onClick={() => openRun(session, row.id)}
          />
        )}
        {mayEdit && (
          <IconButton
            label={t("Delete row {number}", { number })}
            icon={ICONS.trash}
            onClick={() => remove().catch(toastError)}
          />
        )}
      </td>
    </tr>
  );
}

interface CellProps {
  column: TableColumn;
  number: number;
  value: number | null;
  set: (value: number | null) => unknown;
}

function Cell({ column, number, value, set }: CellProps) {
  const { input, problem } = useNumberEntry({
    label: t("{name}, row {number}", { name: column.name, number }),
    unit: plainUnit(column.unit),
    digits: digitsOf(column),
    optional: true,
    value,
    onCommit: set,
  });
  return (
    <>
      <input {...input} size={1} />
      {problem}
    </>
  );
}
