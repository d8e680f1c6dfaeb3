/** A form over scene fields. The schema says what each field is, and its `Look` what it is called. */

import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../core/math.ts";
import { valueAt, withValue } from "../core/nested.ts";
import type { Scale } from "../core/scale.ts";
import { ofLesson, t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { ScheduleField, type ScheduleForm } from "../forces/schedule-field.tsx";
import type { ScheduleSpec } from "../generated/protocol.ts";
import { BoundSession, isSecret, numberFormula, vectorFormula } from "../lesson/field-formula.ts";
import { Segmented, SelectField, Switch } from "../ui/choices.tsx";
import { TextField } from "../ui/entry.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Section } from "../ui/parts.tsx";
import { toastError } from "../ui/toast.tsx";
import { agreed, VectorField } from "../ui/vector-field.tsx";
import { fieldSchema, type Schema } from "./schema.ts";

export interface Look<Spec> {
  label: string;
  /** What an empty field means. */
  blank?: string | ((fields: Spec) => string);
  /** The name of each word that it can be. */
  names?: Record<string, string>;
  /** Buttons for some usual values, above the field. */
  presets?: { label: string; options: [unknown, string][] };
  presetsOnly?: boolean;
  /** For a schedule: the forms that it may take here. */
  forms?: ScheduleForm[];
  /** For a number that the schema gives no unit. */
  unit?: string;
  color?: boolean;
  when?: (fields: Spec) => boolean;
  /** It makes no sense for several bodies at once. */
  single?: boolean;
  /** Other fields that must change with it, given the fields with its new value. */
  also?: (fields: Spec) => Partial<Spec> | false;
}

/** By path: a field, then perhaps a key or index in it. */
export type Looks<Spec> = Partial<
  Record<(keyof Spec & string) | `${keyof Spec & string}.${string}`, Look<Spec>>
>;

interface FormProps<Spec> {
  schema: Schema;
  /** The name of the model in the schema, unless it is the scene. */
  model?: string;
  scale: Scale;

  subjects: Spec[];
  save: (changeOf: (fields: Spec) => Partial<Spec>) => Promise<unknown>;
  /** What stands under a field. */
  after?: (path: string) => ComponentChildren;
}

/** A state comes from the solver, with rounding below this share of a typical value. */
const STATE_NOISE = 1e-9;
const COLOR_NAMES = [
  t("Sky blue"),
  t("Orange"),
  t("Green"),
  t("Pink"),
  t("Yellow"),
  t("Blue"),
  t("Red"),
];

const read = (fields: unknown, keys: string[]) => valueAt(fields, keys) ?? null;

function applying<Spec>(looks: Looks<Spec>, subjects: Spec[]) {
  return (Object.entries(looks) as [string, Look<Spec>][]).filter(
    ([, { when, single }]) =>
      !(single && subjects.length > 1) && subjects.every((fields) => when?.(fields) ?? true),
  );
}

/** @param groups under their headings */
export function PropertyForm<Spec>({
  groups,
  ...form
}: FormProps<Spec> & { groups: [string, Looks<Spec>][] }) {
  return groups
    .filter(([, looks]) => applying(looks, form.subjects).length > 0)
    .map(([title, looks]) => (
      <Section key={title} title={title}>
        <Properties {...form} looks={looks} />
      </Section>
    ));
}

export function Properties<Spec>({ looks, ...form }: FormProps<Spec> & { looks: Looks<Spec> }) {
  return applying(looks, form.subjects).map(([path, look]) => (
    <Property key={path} form={form} path={path} look={look} />
  ));
}

function Property<Spec>({
  form,
  path,
  look,
}: {
  form: FormProps<Spec>;
  path: string;
  look: Look<Spec>;
}) {
  const { label, blank, names, presets } = look;
  const { scale, subjects } = form;
  const session = useContext(BoundSession);
  // "BodySpec" is the model of a body, and so on.
  const kind = form.model?.replace(/Spec$/, "").toLowerCase();
  const targets = subjects.map((fields) => (kind ? { [kind]: read(fields, ["id"]) } : {}));
  const keys = path.split(".");
  const field = fieldSchema(form.schema, form.model, path, read(subjects[0], ["type"]));
  const values = subjects.map((fields) => read(fields, keys));
  const { value, placeholder = typeof blank === "function" ? blank(subjects[0]) : blank } =
    agreed(values);

  const change = <Value,>(changed: (old: Value) => Value) =>
    form.save((fields) => {
      const next = withValue(fields, keys, changed(read(fields, keys) as Value));
      return { [keys[0]]: next[keys[0] as keyof Spec], ...(look.also?.(next) || {}) };
    });
  const set = (chosen: unknown) => change(() => chosen);

  function control() {
    if (look.presetsOnly) return null;
    if (keys[keys.length - 1] === "schedule") {
      const part = (name: string, label: string) => (
        <Property key={name} form={form} path={`${path}.${name}`} look={{ label }} />
      );
      return (
        <ScheduleField
          label={label}
          scale={scale}
          forms={look.forms}
          value={value as ScheduleSpec | null}
          onCommit={change}
          field={part}
        />
      );
    }
    if (field.type === "boolean")
      return <Switch label={label} checked={value === true} onChange={set} />;
    if (look.color)
      return (
        <ColorField
          label={label}
          value={value}
          onChange={(color) => set(color).catch(toastError)}
        />
      );
    if (field.enum) {
      const options = field.enum.map((word) => [word, names?.[word] ?? word] as const);
      // Null stands for the default, which is the first.
      const { value: word } = agreed(values.map((one) => one ?? options[0][0]));
      return <SelectField label={label} options={options} value={word} onChange={set} />;
    }
    if (field.type === "string") {
      const onCommit = (text: string) => set(text || (field.optional ? null : ""));
      return (
        <TextField
          label={label}
          value={ofLesson(String(value ?? ""))}
          placeholder={placeholder}
          onCommit={onCommit}
        />
      );
    }
    const { unit: stated = "", minimum = -1, maximum } = field.prefixItems?.[0] ?? field;
    const bound = { targets, path, minimum, maximum };
    const si = look.unit ?? stated;
    const unit = scale.gauge(si);
    const clean = (number: number) =>
      minimum < 0 ? scale.denoised(number, si, STATE_NOISE) : number;
    if (field.prefixItems) {
      const vectors = (values as (Point | null)[]).map(
        (vector) => (vector ?? [0, 0]).map(clean) as Point,
      );
      return (
        <VectorField
          label={label}
          unit={unit}
          values={vectors}
          onCommit={change}
          formulaOf={session ? (...part) => vectorFormula(session, bound, ...part) : undefined}
        />
      );
    }
    const number = typeof value === "number" ? clean(value) : null;
    return (
      <NumberField
        label={label}
        unit={unit}
        value={number}
        optional={blank !== undefined}
        placeholder={placeholder}
        unsigned={minimum >= 0}
        formula={session ? numberFormula(session, bound, unit) : undefined}
        onCommit={set}
      />
    );
  }

  return (
    <>
      {presets && !(session && isSecret(session, targets, path)) && (
        <Segmented {...presets} value={value} onChange={set} />
      )}
      {control()}
      {form.after?.(path)}
    </>
  );
}

function ColorField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: unknown;
  onChange(color: string): void;
}) {
  const other = useRef<HTMLInputElement>(null);
  // Setting it while its picker is open would move the user's choice.
  useLayoutEffect(() => {
    if (other.current && typeof value === "string") other.current.value = value;
  }, [value]);
  return (
    <div class="color-row" role="group" aria-label={label}>
      {theme.colors.bodies.map((color, index) => (
        <button
          key={color}
          type="button"
          class="color-choice"
          title={COLOR_NAMES[index]}
          aria-label={COLOR_NAMES[index]}
          aria-pressed={color === value}
          style={{ "--swatch": color }}
          onClick={() => onChange(color)}
        />
      ))}
      <input
        ref={other}
        type="color"
        class="color-other"
        aria-label={t("Another colour")}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </div>
  );
}
