/** What every chart can do. Charts are plain drawing code; card.tsx puts them in the page. */

import { multiples } from "../../core/math.ts";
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

/** Steps that make round times, up to the half hour that a run keeps. */
const STRIDES = [1, 3, 6, 12, 30, 60, 120, 300, 600, 1200, 3600, 7200];

/** For a table of `most` rows: those of a stretch at round times, and its two ends. */
export function roundTicks(from: number, to: number, most: number) {
  const stride = STRIDES.find((ticks) => (to - from) / ticks <= most - 2) ?? to - from;
  return [...new Set([from, ...multiples(from, to, stride), Math.max(from, to)])];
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
