/** What a teacher sets of an instrument. It is kept with the scene. */

import { Fragment } from "preact";
import type { Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { GateSpec } from "../generated/protocol.ts";
import { updateLesson } from "../lesson/current.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Switch } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { ICONS } from "../ui/icons.ts";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/parts.tsx";
import { toastError } from "../ui/toast.tsx";
import { VectorField } from "../ui/vector-field.tsx";
import { apparatusOf } from "./apparatus.ts";
import type { Kind } from "./instrument.ts";
import { INSTRUMENTS } from "./readings.ts";

type Ends = [Point, Point];

/** @param spec null takes it away */
export const setInstrument = (session: Session, kind: Kind, spec: object | null) =>
  updateLesson(session, { instruments: { ...session.room.lesson.instruments, [kind]: spec } });

export const setGates = ({ connection }: Session, gates: GateSpec[]) =>
  connection.request({ type: "edit", edits: [{ op: "update_world", fields: { gates } }] });

export function openSettings(session: Session, kind: Kind) {
  openDialog(INSTRUMENTS[kind].label, (close) => <Settings {...{ session, kind, close }} />);
}

function Settings({ session, kind, close }: { session: Session; kind: Kind; close(): void }) {
  const { scale, settings } = session.room;
  const spec = apparatusOf(session).specs[kind];
  if (!spec) return null;
  const set = (fields: object) => setInstrument(session, kind, { ...spec, ...fields });

  const endFields = (ends: Ends, names: string[], save: (ends: Ends) => unknown) =>
    names.map((label, index) => (
      <VectorField
        key={label}
        label={label}
        unit={scale.gauge("m")}
        values={[ends[index]]}
        onCommit={(change) => save(ends.map((end, i) => (i === index ? change(end) : end)) as Ends)}
      />
    ));
  const takeAway = (label: string, remove: () => Promise<unknown>) => (
    <div class="row">
      <Button
        label={label}
        icon={ICONS.trash}
        kind="small"
        onClick={() => remove().catch(toastError)}
      />
    </div>
  );

  function gateFields(gate: GateSpec) {
    const name = session.room.nameOf(gate.id as string);
    const others = settings.gates.filter((other) => other !== gate);
    const move = (ends: Ends) =>
      setGates(
        session,
        settings.gates.map((other) => (other === gate ? { ...gate, ends } : other)),
      );
    return (
      <Section key={gate.id} title={name}>
        {endFields(gate.ends, [t("End A"), t("End B")], move)}
        {takeAway(t("Take {name} away", { name }), () =>
          setGates(session, others).then(() => others.length > 0 || close()),
        )}
      </Section>
    );
  }

  return (
    <Fragment>
      {INSTRUMENTS[kind].settings.map(({ field, label, unit }) => (
        <NumberField
          key={field}
          label={label}
          unit={scale.gauge(unit)}
          value={(spec as unknown as Record<string, number>)[field]}
          unsigned
          onCommit={(value) => set({ [field]: value })}
        />
      ))}
      {"acceleration" in spec && (
        <Switch
          label={t("Work out the acceleration")}
          checked={spec.acceleration}
          onChange={(acceleration) => set({ acceleration }).catch(toastError)}
        />
      )}
      {"ends" in spec &&
        endFields(spec.ends, [t("Zero end"), t("Far end")], (ends) => set({ ends }))}
      {kind === "timer"
        ? settings.gates.map(gateFields)
        : takeAway(t("Take it away"), () => setInstrument(session, kind, null).then(close))}
    </Fragment>
  );
}
