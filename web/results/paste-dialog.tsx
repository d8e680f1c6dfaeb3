/** Pasting readings: what was understood is shown before anything is added. */

import { useMemo, useState } from "preact/hooks";
import { formatNumber } from "../core/numbers.ts";
import { explain } from "../core/refusal.ts";
import { t, tn } from "../core/text.ts";
import { conversion } from "../core/units.ts";
import type { AddRows, TableColumn, TableSpec } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Select, SelectField } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/parts.tsx";
import { Ambiguous, converted, type Hints, type PastedColumn, readPasted } from "./paste.ts";
import { tableOf } from "./table.ts";
import { freeName, headingOf, titleOf } from "./words.ts";

const PREVIEW_ROWS = 5;
/** Neither can be a column's name. */
const [NEW, LEFT_OUT] = ["+", "-"];
const ANSWERS: Record<keyof Hints, { label: string; options: [string, string][] }> = {
  separator: {
    label: t("Between columns"),
    options: [
      [",", t("A comma")],
      [" ", t("A space")],
      ["\t", t("A tab")],
      [";", t("A semicolon")],
      ["", t("Nothing: it is one column")],
    ],
  },
  decimalMark: {
    label: t("Decimal mark"),
    options: [
      [".", t("A point (0.5)")],
      [",", t("A comma (0,5)")],
    ],
  },
};

export function openPaste(session: Session, text: string) {
  openDialog(t("Paste readings"), (close) => <Paste {...{ session, text, close }} />);
}

function Paste({
  session,
  text: first,
  close,
}: {
  session: Session;
  text: string;
  close: () => void;
}) {
  const [text, setText] = useState(first);
  const [hints, setHints] = useState<Hints>({});
  const [chosen, setChosen] = useState<Record<number, string>>({});
  const [real, setReal] = useState(true);
  const [refusal, setRefusal] = useState("");
  const [isSending, setSending] = useState(false);
  const { pasted, error } = useMemo(() => {
    try {
      return { pasted: text.trim() ? readPasted(text, hints) : null };
    } catch (error) {
      return { error };
    }
  }, [text, hints]);
  const table = tableOf(session);
  const entered = table.latest?.spec.columns.filter(({ formula }) => !formula) ?? [];
  const columns = pasted?.columns ?? [];
  const targets = guessTargets(columns, entered).map((guess, index) => chosen[index] ?? guess);
  const count = columns[0]?.values.length ?? 0;
  const asked = Object.entries(ANSWERS).filter(
    ([hint]) => hint in hints || (error instanceof Ambiguous && error.hint === hint),
  );

  function add() {
    setSending(true);
    table
      .change(({ spec }) => addition(spec, columns, targets, real))
      .then(close, (failure) => setRefusal(explain(failure)))
      .finally(() => setSending(false));
  }

  return (
    <>
      {/* In a form, so that a stray click beside the dialog does not close it. */}
      <form class="field">
        <label for="pasted">{t("Copy the cells in your spreadsheet, and paste them here")}</label>
        <textarea
          id="pasted"
          class="input"
          rows={4}
          wrap="off"
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setChosen({});
            setHints({});
            setRefusal("");
          }}
        />
      </form>
      {error !== undefined && <Problem text={explain(error)} />}
      {asked.map(([hint, { label, options }]) => (
        <SelectField<string | null>
          key={hint}
          label={label}
          options={[[null, t("Choose")], ...options]}
          value={hints[hint as keyof Hints] ?? null}
          onChange={(answer) => setHints({ ...hints, [hint]: answer ?? undefined })}
        />
      ))}
      {count > 0 && (
        <div class="sheet" role="group" aria-label={t("What will be added")} tabIndex={0}>
          <table>
            <thead>
              <tr>
                {columns.map(({ heading, unit }, index) => (
                  <th key={index} scope="col">
                    {unit ? t("{name} ({unit})", { name: heading, unit }) : heading}
                    <Select
                      label={t("Where column {number} goes", { number: index + 1 })}
                      options={[
                        ...entered.map((one) => [one.name, headingOf(one)] as const),
                        [NEW, t("A new column")],
                        [LEFT_OUT, t("Leave it out")],
                      ]}
                      value={targets[index]}
                      onChange={(target) => setChosen({ ...chosen, [index]: target })}
                    />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {columns[0].values.slice(0, PREVIEW_ROWS).map((_, row) => (
                <tr key={row}>
                  {columns.map(({ values }, index) => (
                    <td key={index} class="number">
                      {formatNumber(values[row] ?? NaN, 10)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {pasted?.notes.slice(0, PREVIEW_ROWS).map((note) => (
        <p key={note} class="notice warn">
          {note}
        </p>
      ))}
      <Checkbox label={t("They are from a real bench")} checked={real} onChange={setReal} />
      {refusal && <Problem text={refusal} />}
      <Button
        label={tn("Add {count} row", "Add {count} rows", count)}
        kind="primary"
        disabled={count === 0 || isSending}
        onClick={add}
      />
    </>
  );
}

/** By heading, then by unit, and without any headings by place. */
function guessTargets(pasted: PastedColumn[], entered: TableColumn[]) {
  const isBare = pasted.every(({ heading }) => !heading);
  const tests: ((own: PastedColumn, other: TableColumn) => boolean)[] = [
    ({ heading }, { name }) => heading === name,
    ({ heading }, other) =>
      [other.name, titleOf(other)].some((name) => name.toLowerCase() === heading.toLowerCase()),
    ({ unit }, other) => Boolean(unit && other.unit) && conversion(unit, other.unit) !== null,
    () => isBare,
  ];
  const targets = pasted.map(() => NEW);
  for (const test of tests) {
    for (const [index, own] of pasted.entries()) {
      const match = entered.find((other) => !targets.includes(other.name) && test(own, other));
      if (match && targets[index] === NEW) targets[index] = match.name;
    }
  }
  return targets;
}

function addition(spec: TableSpec, pasted: PastedColumn[], targets: string[], real: boolean) {
  const columns: Pick<TableColumn, "name" | "label" | "unit">[] = [...spec.columns];
  const rows = pasted[0].values.map(() => ({ real, values: {} as Record<string, number> }));
  for (const [index, { heading, unit, values }] of pasted.entries()) {
    if (targets[index] === LEFT_OUT) continue;
    let column = columns.find(({ name }) => name === targets[index]);
    if (column && targets.indexOf(column.name) < index)
      throw new Error(t("Two columns cannot both go to {name}.", { name: column.name }));
    if (!column) {
      const name = freeName(
        heading,
        columns.map((other) => other.name),
      );
      column = { name, label: heading && heading !== name ? heading.slice(0, 100) : null, unit };
      columns.push(column);
    }
    const factor = column.unit ? conversion(unit, column.unit) : 1;
    if (factor === null)
      throw new Error(
        t("“{typed}” does not convert to {unit}.", { typed: unit, unit: column.unit }),
      );
    for (const [row, value] of values.entries()) {
      if (value !== null) rows[row].values[column.name] = converted(value, factor);
    }
  }
  return { type: "add_rows", rows, spec: { ...spec, columns } } as AddRows;
}
