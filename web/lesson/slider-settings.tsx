/** The teacher's dialog for one parameter: its range, its scatter, and whether it is hidden. */

import { clamp } from "../core/math.ts";
import { ofLesson, t } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { Parameter } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { Switch } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/entry.tsx";
import { ICONS } from "../ui/icons.ts";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/parts.tsx";
import { toastError } from "../ui/toast.tsx";
import { bindingsWithout, namesIn, retune } from "./bindings.ts";

export function openSliderSettings(session: Session, name: string, label: string) {
  const title = t("The slider {name}", { name: label });
  openDialog(title, (close) => <Settings session={session} name={name} close={close} />);
}

/** One end takes the other along, so that they can be typed in either order. */
export function retuned(old: Parameter, change: Partial<Parameter>): Parameter {
  const next = { ...old, ...change };
  if ("min" in change) next.max = Math.max(next.min, next.max);
  else next.min = Math.min(next.min, next.max);
  return { ...next, value: clamp(next.value, next.min, next.max) };
}

function Settings({ session, name, close }: { session: Session; name: string; close(): void }) {
  const { room } = session;
  const parameter = room.settings.parameters.find((one) => one.name === name);
  if (!parameter || !room.isTeacher) return <p class="muted">{t("This slider is gone.")}</p>;

  const save = (change: Partial<Parameter>) =>
    retune(session, {
      parameters: room.settings.parameters.map((old) =>
        old.name === name ? retuned(old, change) : old,
      ),
    });

  const remove = () =>
    retune(session, {
      parameters: room.settings.parameters.filter((one) => one.name !== name),
      bindings: bindingsWithout(room, ({ value }) => namesIn(value).includes(name)),
    }).then(close, toastError);

  return (
    <>
      <TextField
        label={t("Label")}
        value={ofLesson(parameter.label ?? "")}
        placeholder={name}
        onCommit={(label) => save({ label: label || null })}
      />
      <RangeFields parameter={parameter} save={save} />
      <div class="row">
        <Button label={t("Remove the slider")} icon={ICONS.trash} kind="small" onClick={remove} />
      </div>
    </>
  );
}

interface RangeProps {
  parameter: Parameter;
  save(change: Partial<Parameter>): unknown;
}

export function RangeFields({ parameter, save }: RangeProps) {
  const { name } = parameter;
  const unit = plainUnit(parameter.unit);
  return (
    <>
      <div class="section">
        <NumberField
          label={t("From")}
          unit={unit}
          value={parameter.min}
          onCommit={(min) => save({ min })}
        />
        <NumberField
          label={t("To")}
          unit={unit}
          value={parameter.max}
          onCommit={(max) => save({ max })}
        />
        <NumberField
          label={t("In steps of")}
          unit={unit}
          value={parameter.step}
          optional
          unsigned
          placeholder={t("automatic")}
          onCommit={(step) => save({ step })}
        />
        <Switch
          label={t("Show it only while a panel is open")}
          checked={parameter.tucked}
          onChange={(tucked) => save({ tucked })}
        />
        <p class="muted">
          {t(
            "In a field, type a formula such as {formula}. In a text, {figure} gives its value with two digits.",
            { formula: `2*${name}`, figure: `{${name}:2}` },
          )}
        </p>
      </div>
      <Section title={t("Something to find out")}>
        <Switch
          label={t("Hide it from pupils")}
          checked={parameter.hidden}
          onChange={(hidden) => save({ hidden })}
        />
        <NumberField
          label={t("Scatter")}
          unit={unit}
          value={parameter.scatter || null}
          optional
          unsigned
          placeholder={t("none")}
          onCommit={(scatter) => save({ scatter: scatter ?? 0 })}
        />
        <p class="muted">
          {t(
            "With scatter, each run draws its true value round the slider’s, with this standard deviation.",
          )}
        </p>
      </Section>
    </>
  );
}
