/** Reading a block of numbers as a spreadsheet, a data logger or a person writes it. */

import { DECIMAL_MARK } from "../core/numbers.ts";
import { plainSigns, readNumber } from "../core/read-number.ts";
import { t } from "../core/text.ts";
import { conversion, measureOf } from "../core/units.ts";

export type Separator = "\t" | ";" | "|" | "," | " " | "";

export interface PastedColumn {
  heading: string;
  unit: string;
  values: (number | null)[];
}

export interface Pasted {
  columns: PastedColumn[];
  /** What was left out, and why. */
  notes: string[];
}

/** What the user has said, where the text alone does not tell. */
export interface Hints {
  separator?: Separator;
  decimalMark?: string;
}

/** The text can be read in several ways, between which this hint decides. */
export class Ambiguous extends Error {
  constructor(
    readonly hint: keyof Hints,
    message: string,
  ) {
    super(message);
  }
}

type Line = { number: number; cells: string[] };

const MOST_ROWS = 1000;
/** More than a table holds, as some may be left out. */
const MOST_COLUMNS = 50;
const LONGEST_CELL = 200;
/** Room for as many rows of a wide sheet. */
const MOST_CHARACTERS = 300_000;
const NO_VALUE = /^([-–—?.]*|n\/?a|#n\/a|nan|null|none|\\n)$/i;
/** Unlike a spreadsheet's #DIV/0!, or a trial's #1. */
const COMMENT = /^#(?![A-Z]{2}|N\/|\d)/;
const SUMMARY =
  /^(total|sum|mean|average|avg|median[ae]?|suma|media|promedio|somme|moyenne|médiane|summe|gesamt|mittel(wert)?|durchschnitt)\b/i;
const HEADING_WITH_UNIT = /^(.*?)\s*(?:\(([^()]*)\)|\[([^[\]]*)\]|\s(?:\/|in)\s+(.+))$/;

/** Throws an error that names the line. */
export function readPasted(
  pasted: string,
  hints: Hints = {},
  ownMark: string = DECIMAL_MARK,
): Pasted {
  if (pasted.length > MOST_CHARACTERS) throw tooLong();
  const text = pasted
    .replace(/\r\n?/g, "\n")
    .replace(/^\ufeff/, "")
    .replace(/^sep=.$/im, "");
  const found = new Map<string, Pasted>();
  const errors: unknown[] = [];
  for (const separator of hints.separator === undefined ? separatorsIn(text) : [hints.separator]) {
    try {
      const reading = readLines(split(text, separator), hints.decimalMark, ownMark);
      const key = JSON.stringify(reading.columns.map(({ values }) => values));
      found.set(key, found.get(key) ?? reading);
    } catch (error) {
      errors.push(error);
    }
  }
  // A reading that has to leave more out is the wrong one.
  const fewest = Math.min(...[...found.values()].map(({ notes }) => notes.length));
  const best = [...found.values()].filter(({ notes }) => notes.length === fewest);
  const doubt = errors.find((error) => error instanceof Ambiguous);
  if (best.length === 1 && !(doubt && fewest > 0)) return best[0];
  if (best.length <= 1) throw doubt ?? errors[0];
  throw new Ambiguous("separator", t("That can be read in two ways. What separates the columns?"));
}

const tooLong = () => new Error(t("A table holds {most} rows at most.", { most: MOST_ROWS }));

/** Commas and spaces also stand within numbers, so they separate only where nothing else does. */
function separatorsIn(text: string): Separator[] {
  const lines = text
    .replace(/"[^"]*"/g, "0")
    .split("\n")
    .filter((line) => /\p{Nd}/u.test(line));
  const share = (mark: string) =>
    lines.filter((line) => line.trim().includes(mark)).length / (lines.length || 1);
  const sure = (["\t", ";", "|"] as const).find((mark) => share(mark) > 0.5);
  if (sure) return [sure];
  // A heading such as "x,y" is two, whereas "Length, m" may be one.
  const isSplit = /^[^\d\n]*\p{L}\)?,\p{L}/u.test(text.trimStart());
  return [...([",", " ", "\t", ";"] as const).filter(share), isSplit ? "," : ""];
}

/** A cell in quotes may hold separators, line breaks and doubled quotes. */
function split(text: string, separator: Separator): Line[] {
  const isSpace = separator === " ";
  const mark = isSpace ? " \\t" : separator;
  // Between spaces, a unit in brackets stays with its heading.
  const plain = isSpace ? "[^ \\t\\n]*(?: +[([][^)\\]\\n]{0,20}[)\\]])?" : `[^${mark}\\n]*`;
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)" *?|(${plain}))([${mark}\\n]|$)`, "y");
  const lines: Line[] = [{ number: 1, cells: [] }];
  for (let number = 1; cell.lastIndex < text.length; ) {
    const [whole, quoted, bare, end] = cell.exec(text) as RegExpExecArray;
    let value = (quoted?.replace(/""/g, '"') ?? bare).trim();
    if (value.length > LONGEST_CELL) value = `${value.slice(0, LONGEST_CELL)}…`;
    if (value || !isSpace) lines[lines.length - 1].cells.push(value);
    number += whole.split("\n").length - 1;
    if (end === "\n") lines.push({ number, cells: [] });
  }
  return lines.filter(({ cells }) => cells.some((one) => !NO_VALUE.test(one)));
}

function typedIn(cell: string, mark = "") {
  const typed = readNumber(cell.replace(/^'/, ""), mark);
  return typed && !typed.rest.startsWith("/") && measureOf(typed.rest) ? typed : null;
}

const filled = ({ cells }: Line) => cells.filter((cell) => !NO_VALUE.test(cell));
const hasNumber = (line: Line) => line.cells.some((cell) => typedIn(cell));

function readLines(lines: Line[], given: string | undefined, ownMark: string): Pasted {
  if (lines.length > 2 * MOST_ROWS) throw tooLong();
  if (lines.some(({ cells }) => cells.length > MOST_COLUMNS))
    throw new Error(t("Paste {most} columns at most.", { most: MOST_COLUMNS }));
  const [head, body, notes] = sort(lines);
  if (body.length === 0) throw new Error(t("There are no numbers in that."));
  if (body.length > MOST_ROWS) throw tooLong();
  const width = Math.max(...body.map((line) => line.cells.length));
  checkWidths(head, body);
  const mark = given ?? decimalMarkOf(body, ownMark);
  const columns = Array.from({ length: width }, (_, index): PastedColumn[] => {
    const cells = body.map((line) => ({ line: line.number, text: line.cells[index] ?? "" }));
    const texts = cells.filter(({ text }) => !NO_VALUE.test(text));
    const numbers = texts.filter(({ text }) => typedIn(text));
    const [heading, unit] = headingIn(head.map(({ cells }) => cells[index] ?? ""));
    if (texts.length > 2 * numbers.length)
      notes.push(
        t("The column “{name}” holds text, and is left out.", { name: heading || texts[0].text }),
      );
    if (texts.length === 0 || texts.length > 2 * numbers.length) return [];
    const own = unit || (numbers.map(({ text }) => typedIn(text)?.rest).find(Boolean) ?? "");
    return [{ heading, unit: own, values: cells.map((cell) => valueIn(cell, own, mark)) }];
  }).flat();
  if (columns.length === 0) throw new Error(t("There are no numbers in that."));
  return { columns, notes };
}

/** @returns the lines of the heading, those with readings, and notes on the rest */
function sort(lines: Line[]): [Line[], Line[], string[]] {
  // A title may hold a number, such as a year, but then a heading follows it.
  const isTitle = (line: Line, index: number) =>
    line.cells.filter((cell) => typedIn(cell)).length === 1 &&
    lines
      .slice(index + 1, index + 4)
      .some(
        (later) => !hasNumber(later) && filled(later).length >= Math.max(2, filled(line).length),
      );
  const start = lines.findIndex(
    (line, index) => hasNumber(line) && !COMMENT.test(line.cells[0]) && !isTitle(line, index),
  );
  if (start < 0) return [[], [], []];
  const notes: string[] = [];
  const body = lines.slice(start).filter((line) => {
    const [first] = filled(line);
    const isReading = hasNumber(line) && !SUMMARY.test(first) && !COMMENT.test(first);
    if (!isReading)
      notes.push(
        t("Line {line} is left out: “{text}”.", { line: line.number, text: first.slice(0, 40) }),
      );
    return isReading;
  });
  const [above, last] = [lines[start - 2], lines[start - 1]];
  const isUnits = above && filled(last).every((cell) => measureOf(cell.replace(/[[\]]/g, "")));
  const head =
    isUnits &&
    above.cells.length === last.cells.length &&
    filled(above).length >= filled(last).length
      ? [above, last]
      : [last];
  return [start > 0 ? head : [], body, notes];
}

/** A line with more cells than the heading, or than most lines, has been split at the wrong places. */
function checkWidths(head: Line[], body: Line[]) {
  const used = ({ cells }: Line) => cells.reduce((last, cell, i) => (cell ? i + 1 : last), 0);
  const widths = body.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const usual = head[0]?.cells.length ?? widths[Math.floor((widths.length - 1) / 2)];
  const odd = body.find((line) => used(line) > usual);
  if (odd) {
    const values = { line: odd.number, got: used(odd), usual };
    throw new Error(t("Line {line} has {got} cells, where {usual} are expected.", values));
  }
}

function headingIn([typed = "", below = ""]: string[]) {
  const text = typed.replaceAll("（", "(").replaceAll("）", ")");
  const [, name = text, ...units] = HEADING_WITH_UNIT.exec(text) ?? [];
  const [, symbol, afterSlash] = /^([^/\d][^/]*)\/(.+)$/.exec(text) ?? [];
  const unit =
    below.replace(NO_VALUE, "").replace(/^[([]|[)\]]$/g, "") || (units.find(Boolean) ?? "");
  return !unit && afterSlash && measureOf(afterSlash) ? [symbol, afterSlash] : [name, unit.trim()];
}

/** "1,250" is settled by the other cells: one "0,5" among them makes the comma decimal. */
function decimalMarkOf(body: Line[], ownMark: string) {
  const shown = new Set<string>();
  let doubtful: { line: number; text: string; mark: string } | undefined;
  for (const { number, cells } of body) {
    for (const text of cells) {
      const marks = plainSigns(text).match(/[.,](?=\d)/g) ?? [];
      const [mark, readings] = [marks[marks.length - 1], typedIn(text)?.values.length];
      if (!mark || !readings) continue;
      const isGrouping = marks.length > 1 && marks[0] === mark;
      if (readings === 1) shown.add(isGrouping === (mark === ",") ? "." : ",");
      else if (!doubtful || mark !== ownMark) doubtful = { line: number, text, mark };
    }
  }
  if (shown.size === 1) return [...shown][0];
  if (!doubtful || (shown.size === 0 && doubtful.mark === ownMark)) return ownMark;
  throw new Ambiguous(
    "decimalMark",
    t("“{text}” in line {line} can be read in two ways. Which is the decimal mark?", doubtful),
  );
}

function valueIn({ line, text }: { line: number; text: string }, unit: string, mark: string) {
  if (NO_VALUE.test(text)) return null;
  const typed = typedIn(text, mark);
  if (!typed) throw new Error(t("“{text}” in line {line} is not a number.", { line, text }));
  const factor = conversion(typed.rest, unit);
  if (factor === null)
    throw new Error(t("“{text}” in line {line} does not convert to {unit}.", { line, text, unit }));
  // Of two readings, the first takes the mark as one between thousands.
  return converted(typed.values[0], factor);
}

/** A unit's size has no more digits, and 35 cm must be exactly 0.35 m. */
export const converted = (value: number, factor: number) =>
  factor === 1 ? value : Number((value * factor).toPrecision(15));
