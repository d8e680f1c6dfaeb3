/** Adding a column, and changing one. */

import { useEffect, useState } from "preact/hooks";
import { api } from "../core/api.ts";
import { t, tn, translated } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { Measurement, Quantity, TableColumn } from "../generated/protocol.ts";
import { readingsOf } from "../instruments/readings.ts";
import { kindOf, ofBody, ofJoint, SYSTEM, subjectName } from "../measure/data/channels.ts";
import { areaUnit, slopeUnit } from "../measure/data/units.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField } from "../ui/form.tsx";
import { toastError } from "../ui/toast.tsx";
import { tableOf } from "./table.ts";
import { freeName, titleOf } from "./words.ts";

type Props = { session: Session; close: () => void };
type Draft = Partial<Omit<TableColumn, "measure">> & { measure?: Partial<Measurement> };

/** In a larger scene a list of all would be of no use. */
const LISTED = 30;
const TAKES: [Measurement["take"], string][] = [
  ["last", t("Its latest value")],
  ["period", t("Its period")],
  ["max", t("Its greatest value")],
  ["min", t("Its least value")],
  ["mean", t("Its mean")],
  ["slope", t("Its slope against time")],
  ["area", t("The area under it")],
];
const AS_TYPED = { autocapitalize: "off", spellcheck: false } as const;

export function openNewColumn(session: Session) {
  openDialog(t("Add a column"), (close) => <NewColumn session={session} close={close} />);
}

export function openColumn(session: Session, column: TableColumn) {
  const title = t("Column {name}", { name: titleOf(column) });
  openDialog(title, (close) => <OldColumn {...{ session, close, column }} />);
}

function fieldsOf({ label, unit, formula, parameter, measure, reading }: Draft): FormField[] {
  return [
    {
      name: "formula",
      label: t("Formula"),
      initial: formula,
      inline: true,
      hidden: typeof formula !== "string",
      input: AS_TYPED,
    },
    { name: "label", label: t("Heading"), initial: label, inline: true },
    {
      name: "unit",
      label: t("Unit"),
      initial: unit,
      inline: true,
      input: { ...AS_TYPED, readOnly: Boolean(parameter || measure || reading) },
    },
  ];
}

const typedFields = (draft: Draft, { label, unit, formula }: Record<string, string>) => ({
  label: label.trim() || null,
  unit: unit.trim(),
  formula: typeof draft.formula === "string" ? formula : null,
});

function NewColumn({ session, close }: Props) {
  const { room } = session;
  const taken = tableOf(session).latest?.spec.columns.map(({ name }) => name) ?? [];
  const sources: [Draft, string][] = [
    [{}, t("Typing or pasting")],
    [{ formula: "" }, t("A formula of other columns")],
    ...room.settings.parameters
      .filter(({ hidden }) => !hidden)
      .map(({ name, label, unit }): [Draft, string] => [
        { name, label, unit, parameter: name },
        t("The slider {name}", { name: label || name }),
      ]),
    ...readingsOf(session).map(({ name, label, unit }): [Draft, string] => [
      { name: unit === "s" ? "t" : name.split(".").pop(), label, unit, reading: name },
      label,
    ]),
    [{ measure: {} }, t("A measure of the run")],
  ];
  const [source, setSource] = useState(sources[0][0]);
  const [measureFields, measured] = useMeasure(session);
  const draft = source.measure ? measured : source;

  async function add(texts: Record<string, string>) {
    const column = { ...draft, ...typedFields(draft, texts), name: texts.name.trim() };
    await tableOf(session).changeSpec(({ columns }) => ({ columns: [...columns, column] }));
    close();
  }

  const name = draft.name && freeName(draft.name, taken);
  return (
    <>
      <SelectField label={t("Filled by")} options={sources} value={source} onChange={setSource} />
      {source.measure && measureFields}
      {source.formula === "" && taken.length > 0 && (
        <p class="muted">
          {t("It can use {names}, as in {example}.", {
            names: taken.join(", "),
            example: `${taken[taken.length - 1]}^2`,
          })}
        </p>
      )}
      <Form
        key={JSON.stringify(draft)}
        parts={[
          { name: "name", label: t("Symbol"), initial: name, inline: true, input: AS_TYPED },
          ...fieldsOf(draft),
        ]}
        action={t("Add the column")}
        kind="primary"
        onSubmit={add}
      />
    </>
  );
}

/** @returns the fields that choose it, and the column that it makes */
function useMeasure({ room }: Session) {
  const [lists, setLists] = useState<Record<string, Quantity[]>>({});
  useEffect(() => void api<typeof lists>("/api/quantities").then(setLists, toastError), []);
  const free = [...room.bodies.values()].filter(({ fixed }) => !fixed).slice(0, LISTED);
  const joints = [...room.joints.keys()].slice(0, LISTED).map(ofJoint);
  const subjects = [...free.map(({ id }) => ofBody(id)), ...joints, SYSTEM];
  const [subject, setSubject] = useState(subjects[0]);
  const [chosen, setChosen] = useState("");
  const [take, setTake] = useState(TAKES[0][0]);
  const quantities = (lists[kindOf(subject)] ?? [])
    .filter(({ name }) => room.lesson.readouts?.includes(name) ?? true)
    .map((one) => ({
      ...one,
      label: translated(one.label) ?? one.label,
    }));
  const {
    name = "x",
    label = "",
    unit = "",
  } = quantities.find((q) => q.name === chosen) ?? quantities[0] ?? {};
  const others: Record<string, string[] | undefined> = {
    period: ["T", t("Period"), "s"],
    slope: ["slope", t("Slope"), slopeUnit(unit, "s")],
    area: ["area", t("Area"), areaUnit(unit, "s")],
  };
  const [symbol, heading, si] = others[take] ?? [name, label, unit];
  const shown = si.startsWith("rad") ? room.scale.gauge(si) : plainUnit(si);
  const fields = (
    <>
      <SelectField
        label={t("Of")}
        options={subjects.map((one) => [one, subjectName(room, one)])}
        value={subject}
        onChange={setSubject}
      />
      <SelectField
        label={t("Quantity")}
        options={quantities.map((one) => [one.name, one.label])}
        value={name}
        onChange={setChosen}
      />
      <SelectField label={t("Take")} options={TAKES} value={take} onChange={setTake} />
    </>
  );
  const measure = { ...subject, quantity: name, take };
  const draft: Draft = {
    name: symbol,
    label: heading,
    unit: shown.symbol,
    size: shown.size,
    measure,
  };
  return [fields, draft] as const;
}

function OldColumn({ session, close, column }: Props & { column: TableColumn }) {
  const table = tableOf(session);
  const { name } = column;
  const { spec, rows = [] } = table.latest ?? {};
  const held = column.formula ? 0 : rows.filter(({ values }) => name in values).length;
  const user = spec?.columns.find(({ formula }) =>
    formula
      ?.normalize("NFKC")
      .split(/[^\p{L}\p{Nd}_]+/u)
      .includes(name),
  );
  const draft = column as Draft;
  const spares = ({ x, y }: { x: string; y: string }) => x !== name && y !== name;
  const others = (columns: TableColumn[]) => columns.filter((other) => other.name !== name);

  const moveFirst = () =>
    table.changeSpec(({ columns }) => ({ columns: [column, ...others(columns)] }));
  const remove = () =>
    table.changeSpec(({ columns, plot, results }) => ({
      columns: others(columns),
      plot: plot && spares(plot) ? plot : null,
      results: results.filter(spares),
    }));

  return (
    <>
      <Form
        parts={fieldsOf(draft)}
        action={t("Save the column")}
        kind="primary"
        onSubmit={(texts) => table.changeColumn(name, typedFields(draft, texts)).then(close)}
      />
      <div class="row">
        {!column.formula && spec?.columns[0].name !== name && (
          <Button
            label={t("Make it the first")}
            title={t("The first column is the one that is varied")}
            kind="small"
            onClick={() => moveFirst().then(close, toastError)}
          />
        )}
        <Button
          label={
            held > 0
              ? tn("Delete it and its {count} value", "Delete it and its {count} values", held)
              : t("Delete it")
          }
          kind="small"
          disabled={Boolean(user)}
          onClick={() => remove().then(close, toastError)}
        />
        {user && (
          <span class="muted">{t("The formula of {name} needs it.", { name: user.name })}</span>
        )}
      </div>
    </>
  );
}
