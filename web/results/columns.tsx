/** Adding a column, and changing one. */

import { useState } from "preact/hooks";
import { ofLesson, t, tn } from "../core/text.ts";
import type { Measurement, Parameter, TableColumn } from "../generated/protocol.ts";
import { readingsOf } from "../instruments/readings.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField } from "../ui/form.tsx";
import { toastError } from "../ui/toast.tsx";
import { MeasureFields, useMeasures } from "./measure-fields.tsx";
import { tableOf } from "./table.ts";
import { freeName, titleOf } from "./words.ts";

type Props = { session: Session; close: () => void };
type Draft = Partial<TableColumn>;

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
    { name: "label", label: t("Heading"), initial: label && ofLesson(label), inline: true },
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
  // A ready lesson's heading stays English, so that everyone gets it in their own language.
  label: label === ofLesson(draft.label ?? "") ? draft.label || null : label.trim() || null,
  unit: unit.trim(),
  formula: typeof draft.formula === "string" ? formula : null,
});

/** What can fill a column, each with its name. @param measure stands for all measures */
export function sourcesOf(session: Session, sliders: Parameter[], measure: Measurement) {
  const sources: [Draft, string][] = [
    [{}, t("Typing or pasting")],
    [{ formula: "" }, t("A formula of other columns")],
    ...sliders
      .filter(({ hidden }) => !hidden)
      .map(({ name, label, unit }): [Draft, string] => [
        { name, label, unit, parameter: name },
        t("The slider {name}", { name: ofLesson(label || name) }),
      ]),
    ...readingsOf(session).map(({ name, label, unit }): [Draft, string] => [
      { name: unit === "s" ? "t" : name.split(".").pop(), label, unit, reading: name },
      label,
    ]),
    [{ measure }, t("A measure of the run")],
  ];
  return sources;
}

function NewColumn({ session, close }: Props) {
  const { room } = session;
  const taken = tableOf(session).latest?.spec.columns.map(({ name }) => name) ?? [];
  const { first, columnOf } = useMeasures(session);
  const sources = sourcesOf(session, room.settings.parameters, first);
  const [chosen, choose] = useState(0);
  const [measure, setMeasure] = useState<Measurement>();
  const [source] = sources[chosen] ?? sources[0];
  const draft = source.measure ? columnOf(measure ?? first) : source;

  async function add(texts: Record<string, string>) {
    const column = { ...draft, ...typedFields(draft, texts), name: texts.name.trim() };
    await tableOf(session).changeSpec(({ columns }) => ({ columns: [...columns, column] }));
    close();
  }

  const name = draft.name && freeName(draft.name, taken);
  return (
    <>
      <SelectField
        label={t("Filled by")}
        options={sources.map(([, label], index) => [index, label])}
        value={chosen}
        onChange={choose}
      />
      {draft.measure && (
        <MeasureFields
          session={session}
          measure={draft.measure}
          readouts={room.lesson.readouts}
          onChange={setMeasure}
        />
      )}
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
