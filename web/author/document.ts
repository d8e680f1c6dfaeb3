/** What the lesson editor changes, as one plain value, and how two people's changes combine. */

import { type Branch, isBranch, type Path, valueAt } from "../core/nested.ts";
import type { Lesson, Parameter } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";

/** The path to a part of it is also that part's path in the scene's schema. */
export interface Doc {
  title: string;
  paused: boolean;
  lesson: Partial<Lesson>;
  /** By name, so that a slider that is moved meanwhile merges with a change to its range. */
  parameters: Record<string, Parameter>;
}

/** Lists whose items stand by themselves, unlike a pair of ages or a question's choices. */
const COLLECTIONS = ["things_to_try", "class_questions", "steps", "columns", "results", "graphs"];

export function docOf({ settings: { title, paused, parameters }, lesson }: Room): Doc {
  const byName = Object.fromEntries(parameters.map((one) => [one.name, one]));
  return { title, paused, lesson, parameters: byName };
}

const isObject = (value: unknown): value is Branch => isBranch(value) && !Array.isArray(value);
const keysOf = (...branches: Branch[]) => [...new Set(branches.flatMap(Object.keys))];

export const startsWith = (path: Path, start: Path) => start.every((step, i) => step === path[i]);

/** But for spaces round a text, and the ways of writing nothing. */
export function same(one: unknown, other: unknown): boolean {
  if (isBranch(one) && isBranch(other)) {
    const isAsLong = !Array.isArray(one) || one.length === other.length;
    return isAsLong && keysOf(one, other).every((key) => same(one[key], other[key]));
  }
  const plain = (value: unknown) =>
    typeof value === "string" ? value.trim() : Array.isArray(value) && !value.length ? "" : value;
  return (plain(one) ?? "") === (plain(other) ?? "");
}

/**
 * Both sides' changes to `base`. An item that both have changed stays in both versions.
 * @param clashes gets each other place that both have changed, where `mine` stays
 */
export function merged(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  clashes: Path[],
  path: Path = [],
): unknown {
  if (same(theirs, base) || same(theirs, mine)) return mine;
  if (same(mine, base)) return theirs;
  if (isObject(mine) && isObject(theirs)) {
    const parts = keysOf(mine, theirs).map((key) => [
      key,
      merged(valueAt(base, [key]), mine[key], theirs[key], clashes, [...path, key]),
    ]);
    return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
  }
  if (COLLECTIONS.includes(String(path[path.length - 1]))) {
    return mergedItems(...([base ?? [], mine ?? [], theirs ?? []] as [[], [], []]));
  }
  clashes.push(path);
  return mine;
}

function mergedItems(base: unknown[], mine: unknown[], theirs: unknown[]) {
  const has = (list: unknown[], item: unknown) => list.some((other) => same(other, item));
  const items = mine.filter((item) => has(theirs, item) || !has(base, item));
  for (const [index, item] of theirs.entries()) {
    if (!has(base, item) && !has(mine, item)) items.splice(index, 0, item);
  }
  return items;
}

/** As it is sent. @param isOptional whether a text may be null */
export function tidied(
  value: unknown,
  isOptional: (path: Path) => unknown,
  path: Path = [],
): unknown {
  const field = path[path.length - 1];
  const tidy = (part: unknown, step: string | number) => tidied(part, isOptional, [...path, step]);
  if (Array.isArray(value)) {
    return value.map(tidy).filter((item) => field !== "things_to_try" || item !== "");
  }
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, tidy(part, key)]));
  }
  // An id may end in a space.
  if (typeof value !== "string" || !(WORDS.includes(String(field)) || isLine(path))) return value;
  return value.trim() || (isOptional(path) ? null : "");
}

const WORDS = "title,summary,question,text,formula,surprise,label,unit,name,expected,theory".split(
  ",",
);
const isLine = (path: Path) => ["things_to_try", "choices"].includes(String(path[path.length - 2]));
