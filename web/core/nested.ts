/** Reading and replacing one value deep inside plain data. */

/** The keys and indices that lead to it. */
export type Path = readonly (string | number)[];
export type Branch = Record<string | number, unknown>;

export const isBranch = (value: unknown): value is Branch =>
  typeof value === "object" && value !== null;

export const valueAt = (whole: unknown, path: Path) =>
  path.reduce((part: unknown, step) => (isBranch(part) ? part[step] : undefined), whole);

export function withValue<Whole>(whole: Whole, [step, ...rest]: Path, value: unknown): Whole {
  if (step === undefined) return value as Whole;
  const inner = withValue(valueAt(whole, [step]), rest, value);
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  return Object.assign(copy as object, { [step]: inner }) as Whole;
}
