/** Starting a class experiment: the lesson's own with one press, or any slider and quantity. */

import { useState } from "preact/hooks";
import { CLASS_ICONS } from "../classroom/icons.ts";
import { ofLesson, t } from "../core/text.ts";
import type { StartExperiment, TableColumn } from "../generated/protocol.ts";
import { readingsOf } from "../instruments/readings.ts";
import { ExperimentControls } from "../results/class-bar.tsx";
import { MeasureFields, useMeasures } from "../results/measure-fields.tsx";
import { freeName, nameOfExperiment, titleOf } from "../results/words.ts";
import { command, type Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { SelectField, Switch } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/parts.tsx";

type Manner = Pick<StartExperiment, "choose" | "read" | "sketch">;
type Draft = Partial<TableColumn> & { name: string };

/** Of watching, where the lesson says nothing. */
const USUAL_SECONDS = 10;

export function ExperimentTab({ session }: { session: Session }) {
  const { lesson, settings, state } = session.room;
  const [manner, setManner] = useState<Manner>({});
  const column = (name?: string) => lesson.table?.columns.find((one) => one.name === name);
  const [vary, find] = [column(lesson.experiment?.vary), column(lesson.experiment?.find)];
  const option = (name: keyof Manner, label: string) => (
    <Switch
      label={label}
      checked={manner[name] === true}
      onChange={(on) => setManner({ ...manner, [name]: on })}
    />
  );
  const chooseOwn = () =>
    openDialog(t("Class experiment"), (close) => <OwnExperiment {...{ session, manner, close }} />);

  if (state.experiment && state.experiment.stage !== "over") {
    return (
      <Section title={nameOfExperiment(state.experiment)}>
        <ExperimentControls session={session} experiment={state.experiment} />
      </Section>
    );
  }
  if (settings.parameters.every(({ hidden }) => hidden)) {
    return (
      <p class="muted">
        {t("A class experiment needs a slider. Make one beside any number in Inspect or World.")}
      </p>
    );
  }
  return (
    <div class="stack">
      <p class="muted">
        {t("Each pupil runs it with a value of their own, and the points meet on one graph.")}
      </p>
      {vary && find && (
        <Button
          label={t("Start: {name}", { name: nameOfExperiment({ vary, find }) })}
          icon={CLASS_ICONS.flask}
          kind="primary wrapping"
          onClick={() => command(session, { type: "start_experiment", ...manner })}
        />
      )}
      <Button label={t("Choose what to measure…")} kind="wrapping" onClick={chooseOwn} />
      {option("sketch", t("Pupils first sketch the graph"))}
      {option("choose", t("Pupils choose their value"))}
      {option("read", t("Pupils take the reading themselves"))}
    </div>
  );
}

function OwnExperiment({
  session,
  manner,
  close,
}: {
  session: Session;
  manner: Manner;
  close(): void;
}) {
  const { lesson, settings, scale } = session.room;
  const { first, columnOf } = useMeasures(session);
  const sliders = settings.parameters.filter(({ hidden }) => !hidden);
  const columns = lesson.table?.columns ?? [];
  const measured = columns.filter(({ measure, reading }) => measure || reading);
  const readings = readingsOf(session).filter(
    ({ name }) => !measured.some((c) => c.reading === name),
  );
  const sources: [Draft | null, string][] = [
    ...measured.map((column): [Draft, string] => [column, titleOf(column)]),
    ...readings.map(({ name, label, unit }): [Draft, string] => [
      { name: name.split(".").pop() ?? name, label, unit, reading: name },
      label,
    ]),
    [null, t("A measure of the run")],
  ];
  const [parameter, setParameter] = useState(sliders[0]?.name);
  const [source, setSource] = useState(measured.length > 0 ? sources[0][0] : null);
  const [measure, setMeasure] = useState(first);
  const [seconds, setSeconds] = useState(lesson.experiment?.seconds ?? USUAL_SECONDS * scale.time);

  async function start() {
    // The lesson's columns bring their theory along.
    const isLessons = measured.some((one) => JSON.stringify(one) === JSON.stringify(source));
    const all: Draft[] = isLessons ? [...columns] : [];
    const named = (draft: Draft) => ({
      ...draft,
      name: freeName(
        draft.name,
        all.map(({ name }) => name),
      ),
    });
    const { label, unit } = sliders.find(({ name }) => name === parameter) ?? {};
    const known = all.find((one) => one.parameter === parameter);
    const vary = known ?? named({ name: parameter, label: label || null, unit, parameter });
    if (!known) all.unshift(vary);
    const find = source && isLessons ? source : named(source ?? columnOf(measure));
    if (!isLessons) all.push(find);
    const spec = { columns: all, results: isLessons ? lesson.table?.results : [] };
    const experiment = { vary: vary.name, find: find.name, seconds };
    const message = { type: "start_experiment", ...manner, spec, experiment } as StartExperiment;
    if (await command(session, message)) close();
  }

  return (
    <>
      <SelectField
        label={t("Pupils change")}
        options={sliders.map(({ name, label }) => [name, ofLesson(label || name)])}
        value={parameter}
        onChange={setParameter}
      />
      <SelectField
        label={t("They measure")}
        options={sources}
        value={source}
        onChange={setSource}
      />
      {!source && (
        <MeasureFields
          session={session}
          measure={measure}
          readouts={lesson.readouts}
          onChange={setMeasure}
        />
      )}
      <NumberField
        label={t("A run lasts")}
        unit={scale.gauge("s")}
        value={seconds}
        unsigned
        onCommit={setSeconds}
      />
      <Button label={t("Start the experiment")} kind="primary" onClick={start} />
    </>
  );
}
