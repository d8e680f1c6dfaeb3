/** A request or a command that was refused or lost on the way, and how to say so. */

import type { Failure } from "../generated/protocol.ts";
import { formatNumber } from "./numbers.ts";
import { fill, ofName, t, tn, translated } from "./text.ts";
import { formatIn, plainUnit, type Unit } from "./units.ts";

/** The field that a refusal may be about, as the user sees it. */
export interface Named {
  label: string;
  unit?: Unit;
}

type Reason = Pick<Failure, "reason" | "values">;

export class Refusal extends Error {
  readonly reason: string;
  readonly values: Failure["values"];
  /** The path of the field at fault, such as `["size", 0]`. */
  readonly field: Failure["field"];

  /** The message is for the user, in their language. */
  constructor(
    readonly code: Failure["code"] | "offline",
    message: string,
    { reason = "", values = {}, field = [] }: Partial<Failure> = {},
  ) {
    super(message);
    this.reason = reason;
    this.values = values;
    this.field = field;
  }

  static from(failure: Failure) {
    const { field = [], message } = failure;
    const wording = worded(failure);
    // The server's English comes from the same catalogue, so only another language needs this.
    if (!wording) return new Refusal(failure.code, translated(message) ?? message, failure);
    const place = field.length > 0 ? `${field.join(".")}: ` : "";
    return new Refusal(failure.code, place + wording, failure);
  }
}

/** What the catalogue says for a reason, with its values. English has no entry. */
export function worded({ reason, values = {} }: Reason) {
  const wording = translated(`#${reason}`) ?? translated(String(values.cause));
  const written = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "number" ? formatNumber(value, 6) : name === "name" ? ofName(value) : value,
  ]);
  // Python doubles a brace that stands for itself.
  const text = wording && fill(wording.replace(/([{}])\1/g, "$1"), Object.fromEntries(written));
  const detail = translated(`#${values.detail}`);
  return text && detail ? `${text} (${detail})` : text;
}

export const codeOf = (error: unknown) => (error instanceof Refusal ? error.code : null);

/** Why something failed. With the field at hand, by that field's visible name and unit. */
export function explain(error: unknown, field?: Named) {
  const worded = field && error instanceof Refusal && aboutField(error, field);
  return worded || (error instanceof Error ? error.message : String(error));
}

export function aboutField({ reason, values }: Reason, { label, unit = plainUnit("") }: Named) {
  const [low, high] = [values.low, values.high].map((bound) => formatIn(Number(bound), unit, 6));
  const most = Number(values.most);
  switch (reason) {
    case "out_of_range":
      return t("{label} must be from {low} to {high}.", { label, low, high });
    case "too_small":
      return t("{label} must be at least {low}.", { label, low });
    case "too_large":
      return t("{label} can be at most {high}.", { label, high });
    case "too_fast":
      return t("The speed can be at most {high}.", { high });
    case "pupil_limit":
      return t("For a pupil, {label} must be from {low} to {high}.", { label, low, high });
    case "not_whole":
      return t("{label} must be a whole number.", { label });
    case "empty":
      return t("{label} cannot be empty.", { label });
    case "too_long":
      return tn(
        "{label} can have at most {count} character.",
        "{label} can have at most {count} characters.",
        most,
        { label },
      );
    case "too_many":
      return tn("There is room for {count} line.", "There is room for {count} lines.", most);
    case "outline_size":
      return t("The outline must be from {low} to {high} wide.", { low, high });
    case "track_size":
      return t("The track must be from {low} to {high} wide.", { low, high });
    case "crossing_outline":
      return t("The outline must not cross or touch itself.");
    case "flat_outline":
      return t("The corners must not all lie on one line.");
    case "vacuum_wind":
      return t("A wind that moves the air needs an air density above 0.");
    case "static_below_kinetic":
      return t("Static friction cannot be less than friction, which is {low}.", { low });
    default:
      return null;
  }
}
