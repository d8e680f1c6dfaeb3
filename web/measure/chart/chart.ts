/** What every chart can do. Charts are plain drawing code; card.tsx puts them in the page. */

import { t } from "../../core/text.ts";
import type { Unit } from "../../core/units.ts";
import type { Frame, Paper } from "./frame.ts";

/** One line or bar, with either its value or several facts about it. */
export interface LegendEntry {
  name: string;
  color: string;
  /** A bar has none. */
  dash?: number[];
  value?: string;
  /** Pairs of name and value. */
  facts?: string[][];
}

export interface Legend {
  caption: string;
  entries: LegendEntry[];
  /** What the reader must know to trust the numbers, or why there are none. */
  note?: string;
}

/** A chart's numbers as texts. The first cell of a row names it. */
export interface ChartTable {
  headings: string[];
  rows: string[][];
  /** Whether it could have more rows. */
  isSampled?: boolean;
}

export interface Chart {
  title: string;
  draw(paper: Paper): Frame;
  legend(): Legend;
  /** @param most rows, where it has to choose */
  tabulate(most: number): ChartTable;
}

export const WITHHELD = t("Your teacher has hidden that reading.");

export function entryText({ name, value, facts = [] }: LegendEntry) {
  return t("{name}: {value}", {
    name,
    value: value ?? facts.map((fact) => fact.join(" ")).join(", "),
  });
}

export const axisLabel = (name: string, { symbol }: Unit) =>
  t("{name} ({unit})", { name, unit: symbol });
