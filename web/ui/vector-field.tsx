/** A vector, typed as its x and y, or as a size and a direction. */

import { signal, useSignal } from "@preact/signals";
import { type Point, roundTo, toRadians } from "../core/math.ts";
import { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Unit } from "../core/units.ts";
import { IconButton } from "./button.tsx";
import { ICONS } from "./icons.ts";
import { type FieldFormula, NumberField, type NumberProps } from "./number-field.tsx";

/** The names of those that were last seen as a size and a direction. */
const asArrows = signal<string[]>([]);
const DEGREES = { symbol: "°", size: toRadians(1) };

export type VectorPart = 0 | 1 | "size" | "direction";

interface VectorProps {
  label: string;
  unit: Unit;
  /** One for each thing that is being edited. */
  values: Point[];
  onCommit: (change: (old: Point) => Point) => unknown;
  /** @param polar its present size and direction */
  formulaOf?: (part: VectorPart, unit: Unit, polar: number[]) => FieldFormula | undefined;
}

/** What all agree on, or null and a word that says they do not. */
export function agreed<Value>(values: Value[]) {
  const mixed = values.some((value) => JSON.stringify(value) !== JSON.stringify(values[0]));
  return mixed ? { value: null, placeholder: t("mixed") } : { value: values[0] };
}

export const partsOf = (name: string) => [t("{name} x", { name }), t("{name} y", { name })];

/** Straight up has no x at all, where the cosine would leave 6 × 10⁻¹⁷. */
function fromPolar(size: number, direction: number): Point {
  return [size * roundTo(Math.cos(direction), 1e-14), size * roundTo(Math.sin(direction), 1e-14)];
}

export function VectorField({ label: name, unit, values, onCommit, formulaOf }: VectorProps) {
  const polar = asArrows.value.includes(name);
  // A vector of no size has no direction, so one that is typed first waits here.
  const heading = useSignal(0);
  const directionOf = ([x, y]: Point) => (x || y ? Math.atan2(y, x) : heading.value);

  function resize(size: number) {
    if (size < 0) throw new Refusal("invalid", "", { reason: "too_small", values: { low: 0 } });
    heading.value = directionOf(values[0]);
    return onCommit((old) => fromPolar(size, directionOf(old)));
  }

  function turn(direction: number) {
    heading.value = direction;
    return onCommit((old) => fromPolar(Math.hypot(...old), direction));
  }

  const arrow = [Math.hypot(...values[0]), directionOf(values[0])];
  const [first, second]: NumberProps[] = polar
    ? [
        {
          label: t("{name} size", { name }),
          unit,
          unsigned: true,
          onCommit: resize,
          formula: formulaOf?.("size", unit, arrow),
          ...agreed(values.map((vector) => Math.hypot(...vector))),
        },
        {
          label: t("{name} direction", { name }),
          unit: DEGREES,
          onCommit: turn,
          formula: formulaOf?.("direction", DEGREES, arrow),
          ...agreed(values.map(directionOf)),
        },
      ]
    : partsOf(name).map((label, axis) => ({
        label,
        unit,
        formula: formulaOf?.(axis ? 1 : 0, unit, arrow),
        onCommit: (part) => onCommit(([x, y]) => (axis ? [x, part] : [part, y])),
        ...agreed(values.map((vector) => vector[axis])),
      }));
  return (
    <>
      <NumberField {...first}>
        <IconButton
          label={t("{name} as size and direction", { name })}
          icon={ICONS.angle}
          pressed={polar}
          onClick={() => {
            asArrows.value = polar
              ? asArrows.value.filter((other) => other !== name)
              : [...asArrows.value, name];
          }}
        />
      </NumberField>
      <NumberField {...second} />
    </>
  );
}
