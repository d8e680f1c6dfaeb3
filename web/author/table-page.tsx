/** The lesson's results table, and the class experiment that fills it. */

import type { Path } from "../core/nested.ts";
import { ofLesson, t } from "../core/text.ts";
import type {
  Experiment,
  Lesson,
  Measurement,
  TableColumn,
  TablePlot,
  TableResult,
  TableSpec,
} from "../generated/protocol.ts";
import { sourcesOf } from "../results/columns.tsx";
import { FITS } from "../results/graph.tsx";
import { MeasureFields, useMeasures } from "../results/measure-fields.tsx";
import { freeName, headingOf } from "../results/words.ts";
import { Checkbox, SelectField } from "../ui/choices.tsx";
import { TextField } from "../ui/entry.tsx";
import { Section } from "../ui/parts.tsx";
import type { Draft } from "./draft.ts";
import { Amount, Formula, Pick, Text, Tick, useField } from "./fields.tsx";
import { List } from "./list.tsx";
import { ITEMS } from "./places.ts";

const TABLE = ["lesson", "table"];
const FIT_NAMES = Object.entries(FITS).map(([kind, { name }]) => [kind, name] as const);
/** Seconds of watching: long enough for a fall or a few swings. */
const USUAL_RUN = 5;

const optionsOf = (columns: TableColumn[]) =>
  columns.map((column) => [column.name, headingOf(column)] as const);
const constantsOf = ({ doc }: Draft) => [
  ...Object.values(doc.parameters).flatMap(({ name, hidden }) => (hidden ? [] : name)),
  "g",
];

/** What names a column follows it to its new name, and goes when it goes. */
function setColumns(draft: Draft, columns: TableColumn[], [old, name]: string[] = []) {
  const { lesson } = draft.doc;
  const table = lesson.table ?? draft.blank<TableSpec>(TABLE);
  const gone = table.columns.filter((one) => !columns.some((other) => other.name === one.name));
  function follow<Part extends object>(part: Part | null | undefined, keys: (keyof Part)[]) {
    if (!part) return null;
    const names = keys.map((key) => [key, part[key] === old ? name : part[key]]);
    const isLost = names.some(([, own]) => gone.some((column) => column.name === own));
    return isLost ? null : { ...part, ...Object.fromEntries(names) };
  }
  const results = table.results.flatMap((result) => follow(result, ["x", "y"]) ?? []);
  const plot = follow(table.plot, ["x", "y"]);
  draft.set(["lesson"], {
    ...lesson,
    table: columns.length > 0 ? { ...table, columns, results, plot } : null,
    experiment: follow(lesson.experiment, ["vary", "find"]),
  } satisfies Partial<Lesson>);
}

export function TablePage() {
  const { draft, value: table } = useField<TableSpec | null>(TABLE);
  const columns = table?.columns ?? [];
  const taken = columns.map(({ name }) => name);
  const make = () =>
    draft.blank<TableColumn>([...TABLE, "columns", 0], { name: freeName("x", taken) });
  return (
    <>
      <Section title={t("Results table")}>
        <p class="muted">{t("Put first the column that is varied, and then what is measured.")}</p>
        <List
          path={[...TABLE, "columns"]}
          name={ITEMS.columns}
          gist={headingOf}
          add={{ label: t("Add a column"), make }}
          onChange={(next) => setColumns(draft, next)}
        >
          {(path, _, index) => <ColumnFields path={path} columns={columns} index={index} />}
        </List>
      </Section>
      {table && columns.length > 1 && <Plot table={table} />}
      <ClassExperiment columns={columns} />
    </>
  );
}

function ColumnFields(props: { path: Path; columns: TableColumn[]; index: number }) {
  const { path, columns, index } = props;
  const { draft, value: column } = useField<TableColumn>(path);
  const { session, doc } = draft;
  const { first, columnOf } = useMeasures(session);
  const others = columns.filter((other) => other !== column).map(({ name }) => name);
  const keyOf = ({ parameter, reading, measure, formula }: Partial<TableColumn>) =>
    JSON.stringify([parameter ?? null, reading ?? null, !measure, typeof formula === "string"]);
  const sources = sourcesOf(session, Object.values(doc.parameters), first);
  if (!sources.some(([source]) => keyOf(source) === keyOf(column))) {
    sources.push([column, column.parameter ?? column.reading ?? ""]);
  }

  function replace(next: TableColumn) {
    const all = columns.map((one) => (one === column ? next : one));
    setColumns(draft, all, [column.name, next.name]);
  }
  function fill(source: Partial<TableColumn>) {
    const { name = column.name, ...rest } = source.measure ? columnOf(source.measure) : source;
    replace(
      draft.blank<TableColumn>([...TABLE, "columns", 0], { ...rest, name: freeName(name, others) }),
    );
  }
  function remeasure(measure: Measurement) {
    const [before, after] = [column.measure ?? measure, measure].map(columnOf);
    // A symbol or a heading that was typed stays.
    const name = column.name === before.name ? freeName(after.name, others) : column.name;
    const label = column.label === before.label ? after.label : column.label;
    const isAlike = before.unit === after.unit;
    replace({ ...column, ...(isAlike ? { measure } : after), name, label });
  }
  function rename(name: string) {
    if (!name || others.includes(name)) throw new Error(t("Each column needs its own symbol."));
    replace({ ...column, name });
  }

  const isSet = column.parameter ?? column.measure ?? column.reading;
  const before = columns.slice(0, index).map(({ name }) => name);
  return (
    <>
      <SelectField
        label={t("Filled by")}
        options={sources.map(([source, name]) => [keyOf(source), name])}
        value={keyOf(column)}
        onChange={(key) => fill(sources.find(([source]) => keyOf(source) === key)?.[0] ?? {})}
      />
      {column.measure && (
        <MeasureFields
          session={session}
          measure={column.measure}
          readouts={doc.lesson.readouts}
          onChange={remeasure}
        />
      )}
      <TextField label={t("Symbol")} value={column.name} onCommit={rename} />
      <Text path={[...path, "label"]} label={t("Heading")} />
      {!isSet && <Text path={[...path, "unit"]} label={t("Unit")} isCode />}
      {column.formula !== null && (
        <Formula path={[...path, "formula"]} label={t("Formula")} names={before} />
      )}
      {column.formula === null && !column.parameter && (
        <Formula
          path={[...path, "theory"]}
          label={t("In theory, {name} =", { name: column.name })}
          names={[...new Set([...others, ...constantsOf(draft)])]}
        />
      )}
    </>
  );
}

function Plot({ table: { columns, plot } }: { table: TableSpec }) {
  const path = [...TABLE, "plot"];
  const { draft, set } = useField(path);
  const options = optionsOf(columns);
  const { x, y } = plot ?? { x: columns[0].name, y: columns[columns.length - 1].name };
  const make = () =>
    draft.blank<TableResult>([...TABLE, "results", 0], {
      label: "",
      formula: "",
      x,
      y,
      fit: plot?.fit ?? "line",
    });
  const axes = (own: Path) => (
    <>
      <Pick path={[...own, "y"]} label={t("Up (y)")} options={options} />
      <Pick path={[...own, "x"]} label={t("Across (x)")} options={options} />
    </>
  );
  return (
    <Section title={t("Graph")}>
      <Checkbox
        label={t("Choose the graph")}
        checked={plot !== null}
        onChange={(on) => set(on ? draft.blank<TablePlot>(path, { x, y }) : null)}
      />
      {plot && (
        <>
          {axes(path)}
          <Pick
            path={[...path, "fit"]}
            label={t("Fit")}
            options={[[null, t("None")], ...FIT_NAMES]}
          />
          <div class="row">
            <Tick path={[...path, "log_y"]} label={t("Log y")} />
            <Tick path={[...path, "log_x"]} label={t("Log x")} />
            <Tick path={[...path, "theory"]} label={t("Theory")} />
          </div>
        </>
      )}
      <List
        path={[...TABLE, "results"]}
        name={ITEMS.results}
        gist={({ label, formula }) => formula && `${ofLesson(label)} = ${formula}`}
        add={{ label: t("Work out a result"), make }}
      >
        {(own, { fit }) => (
          <>
            <Text path={[...own, "label"]} label={t("Name")} />
            {axes(own)}
            <Pick path={[...own, "fit"]} label={t("Fit")} options={FIT_NAMES} />
            <Formula
              path={[...own, "formula"]}
              label={t("Formula")}
              names={[...FITS[fit].terms, ...constantsOf(draft)]}
            />
            <Text path={[...own, "unit"]} label={t("Unit")} isCode />
          </>
        )}
      </List>
    </Section>
  );
}

function ClassExperiment({ columns }: { columns: TableColumn[] }) {
  const path = ["lesson", "experiment"];
  const { draft, value: experiment, set } = useField<Experiment | null>(path);
  const { scale } = draft.session.room;
  const varied = optionsOf(columns.filter(({ parameter }) => parameter));
  const found = optionsOf(columns.filter(({ measure, reading }) => measure ?? reading));
  const make = () =>
    draft.blank<Experiment>(path, {
      vary: varied[0][0],
      find: found[0][0],
      seconds: USUAL_RUN * scale.time,
    });
  return (
    <Section title={t("Class experiment")}>
      {experiment || (varied.length > 0 && found.length > 0) ? (
        <Checkbox
          label={t("Each pupil measures one point")}
          checked={Boolean(experiment)}
          onChange={(on) => set(on ? make() : null)}
        />
      ) : (
        <p class="muted">{t("It needs a column for a slider, and one that is measured.")}</p>
      )}
      {experiment && (
        <>
          <Pick path={[...path, "vary"]} label={t("Pupils vary")} options={varied} />
          <Pick path={[...path, "find"]} label={t("Pupils find")} options={found} />
          <Amount path={[...path, "seconds"]} label={t("A run lasts")} unit={scale.gauge("s")} />
        </>
      )}
    </Section>
  );
}
