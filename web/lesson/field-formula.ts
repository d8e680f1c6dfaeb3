/** Lets a number field of the scene take a formula, and become a slider. */

import { createContext } from "preact";
import { clamp, niceStep, roundTo } from "../core/math.ts";
import { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Unit } from "../core/units.ts";
import type { Binding, Parameter } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import type { FieldFormula } from "../ui/number-field.tsx";
import type { VectorPart } from "../ui/vector-field.tsx";
import {
  allLeaves,
  bindingsWithout,
  namesIn,
  retune,
  sameTarget,
  type Target,
} from "./bindings.ts";

/** The room whose fields the forms inside it show. */
export const BoundSession = createContext<Session | null>(null);

/** What a field is, with its bounds at scale 1, in SI. */
interface Field {
  targets: Target[];
  path: string;
  minimum?: number;
  maximum?: number;
}

/** Formulas by path; null ends one. */
type Formulas = Record<string, string | null>;

/** Words that cannot name a parameter. */
export const TAKEN = ["name", "seconds", "measure", "seed", "min", "max"];
const STEPS = 100;
const POLAR = /^\((.+)\)\*(?:cos|sin)\((.+)\)$/;

const isHidden = ({ room }: Session, formula: string | null | undefined) =>
  formula === null ||
  room.settings.parameters.some((p) => p.hidden && namesIn(formula ?? "").includes(p.name));

/** The formula that all targets have for a number: undefined for none, and null if untold. */
function formulaAt({ room }: Session, targets: Target[], path: string) {
  const leaves = allLeaves(room).filter(({ field }) => field === path);
  const found = targets.map((target) => leaves.find((leaf) => sameTarget(leaf, target))?.value);
  if (found.includes(null)) return null;
  return found.every((one) => one === found[0]) ? found[0] : undefined;
}

function bind(session: Session, targets: Target[], formulas: Formulas, added?: Parameter) {
  const { room } = session;
  const kept = bindingsWithout(
    room,
    (leaf) => leaf.field in formulas && targets.some((target) => sameTarget(target, leaf)),
  );
  const made = Object.entries(formulas).flatMap(([field, value]) =>
    value === null ? [] : targets.map((target) => ({ ...target, field, value }) as Binding),
  );
  const parameters = added && { parameters: [...room.settings.parameters, added] };
  return retune(session, { bindings: [...kept, ...made], ...parameters });
}

/** A formula is typed in the unit that its field shows, and kept in SI. */
function wrapping({ symbol, size }: Unit): [string, string] {
  if (size === 1) return ["", ""];
  return symbol.startsWith("°") ? ["radians(", ")"] : ["(", `)*${size}`];
}

function isBalanced(text: string) {
  let depth = 0;
  return [...text].every((sign) => {
    depth += Number(sign === "(") - Number(sign === ")");
    return depth >= 0;
  });
}

function unwrapped(formula: string, unit: Unit) {
  const [before, after] = wrapping(unit);
  const [, sign, rest] = /^(-?)(.*)$/s.exec(formula) as string[];
  const inner = rest.slice(before.length, rest.length - after.length);
  const fits = rest === before + inner + after && isBalanced(inner);
  if (!before) return formula;
  if (fits) return sign && /[-+]/.test(inner) ? `-(${inner})` : sign + inner;
  return before === "(" ? `(${formula})/${unit.size}` : `degrees(${formula})`;
}

/** The server's place is one in the whole formula, and its words begin with the binding's. */
function asTyped(error: unknown, before: number, length: number) {
  if (!(error instanceof Refusal) || typeof error.values.place !== "number") return error;
  const place = clamp(error.values.place - before, 1, length + 1);
  const words = error.message
    .replace(/^.*?: /, "")
    .replace(new RegExp(` ${error.values.place}\\b`), ` ${place}`);
  const sentence = words.charAt(0).toUpperCase() + words.slice(1);
  return new Refusal(error.code, sentence, { values: { place } });
}

/** A range round the present value, in the field's unit. */
function rangeFor(value: number, unit: Unit, { minimum = -Infinity, maximum = Infinity }: Field) {
  const usual = unit.symbol === "°" ? 90 : unit.symbol ? 10 : 1;
  const reach =
    unit.symbol === "°" ? Math.max(usual, Math.abs(value)) : 3 * Math.abs(value) || usual;
  const step = niceStep(reach / STEPS);
  const far = roundTo(reach, 10 * step);
  // No mass or size can be zero.
  const near = minimum > 0 || (minimum === 0 && unit.symbol.endsWith("m")) ? 5 * step : 0;
  const min = minimum < 0 && value <= 0 ? -far : near;
  const max = value < 0 ? 0 : unit.symbol ? far : Math.min(far, maximum);
  return { min: Math.min(roundTo(min, step), value), max: Math.max(max, value), step };
}

function newParameter(session: Session, field: Field, label: string, unit: Unit, si: number) {
  const { room } = session;
  const { parameters } = room.settings;
  const axes = field.path.startsWith("size") ? ["width", "height"] : ["x", "y"];
  const words = field.path.split(".").map((word) => axes[Number(word)] ?? word);
  const stem = field.path === "gravity.1" ? "g" : words.join("_");
  const taken = [...TAKEN, ...parameters.map(({ name }) => name)];
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  const [id] = Object.values(field.targets[0]);
  const clashes = id && parameters.some((parameter) => parameter.label === label);
  const value = Number((si / unit.size).toPrecision(12));
  return {
    name,
    label: (clashes ? `${room.nameOf(id)}: ${label}` : label).slice(0, 60),
    unit: unit.symbol,
    value,
    ...rangeFor(value, unit, field),
    scatter: 0,
    hidden: false,
    tucked: false,
  };
}

interface Part {
  field: Field;
  /** In SI, as `formulaAt` gives it. */
  formula: string | null | undefined;
  /** What gives this part a formula. */
  formulas: (formula: string) => Formulas;
  /** What gives it a number, where the server's ending of bindings would not do. */
  released: (value: number, changes: boolean) => Formulas | null;
}

function ofPart(session: Session, part: Part, unit: Unit): FieldFormula {
  const { room } = session;
  const { field, formula, formulas } = part;
  const [before, after] = wrapping(unit);
  const hidden = isHidden(session, formula);
  // A formula of a pupil's could read a hidden value.
  const locked = !room.isTeacher && room.settings.parameters.some((p) => p.hidden);
  return {
    text: formula ? unwrapped(formula, unit) : null,
    hidden,
    locked,
    hasName: (text) => room.settings.parameters.some(({ name }) => namesIn(text).includes(name)),
    async commit(text) {
      const whole = formulas(before + text + after);
      const start = String(Object.values(whole)[0]).indexOf(before + text + after) + before.length;
      await bind(session, field.targets, whole).catch((error) => {
        throw asTyped(error, start, text.length);
      });
    },
    release(value, changes) {
      const left = formula ? part.released(value, changes) : null;
      return left && bind(session, field.targets, left);
    },
    makeSlider(label, value) {
      // Everybody thinks of g as a positive number.
      const down = field.path === "gravity.1" && value <= 0;
      const parameter = down
        ? newParameter(session, { ...field, minimum: 0 }, t("Gravity"), unit, Math.abs(value))
        : newParameter(session, field, label, unit, value);
      const text = `${down ? "-" : ""}${parameter.name}`;
      return bind(session, field.targets, formulas(before + text + after), parameter);
    },
  };
}

export function numberFormula(session: Session, field: Field, unit: Unit) {
  const { targets, path } = field;
  const part: Part = {
    field,
    formula: formulaAt(session, targets, path),
    formulas: (formula) => ({ [path]: formula }),
    released: (_, changes) => (changes ? null : { [path]: null }),
  };
  return ofPart(session, part, unit);
}

/** @param polar the vector's present size and direction */
export function vectorFormula(
  session: Session,
  field: Field,
  which: VectorPart,
  unit: Unit,
  polar: number[],
) {
  const { targets, path } = field;
  if (which === 0 || which === 1) {
    return numberFormula(session, { ...field, path: `${path}.${which}` }, unit);
  }
  const [x, y] = [0, 1].map((axis) => formulaAt(session, targets, `${path}.${axis}`));
  const [, ...typed] = POLAR.exec(x ?? "") ?? [];
  const both = ([size, direction]: string[]) => ({
    [`${path}.0`]: `(${size})*cos(${direction})`,
    [`${path}.1`]: `(${size})*sin(${direction})`,
  });
  const isPolar = typed.length > 0 && typed.every(isBalanced) && both(typed)[`${path}.1`] === y;
  const parts = isPolar ? typed : polar.map(String);
  const own = which === "size" ? 0 : 1;
  const isNumber = (text: string) => Number.isFinite(Number(text));
  const replaced = (text: string) => both(parts.map((old, index) => (index === own ? text : old)));
  const part: Part = {
    field: { ...field, path: `${path}_${which}`, minimum: own ? -Infinity : 0 },
    formula: x === null || y === null ? null : isNumber(parts[own]) ? undefined : parts[own],
    formulas: replaced,
    released: () => null,
  };
  const formula = ofPart(session, part, unit);
  return {
    ...formula,
    hidden: [x, y].some((one) => isHidden(session, one)),
    // The other part keeps its formula.
    release: (value: number) =>
      isNumber(parts[1 - own]) ? null : bind(session, targets, replaced(String(value))),
  };
}

/** Whether any number of a field follows a hidden parameter. */
export const isSecret = (session: Session, targets: Target[], path: string) =>
  allLeaves(session.room).some(
    (leaf) =>
      `${leaf.field}.`.startsWith(`${path}.`) &&
      targets.some((target) => sameTarget(target, leaf)) &&
      isHidden(session, leaf.value),
  );
