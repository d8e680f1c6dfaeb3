/** The editor's pages, and what a teacher calls each place in a lesson. */

import { type Path, valueAt } from "../core/nested.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Doc } from "./document.ts";

export const PAGES = {
  text: t("Text"),
  questions: t("Questions"),
  sliders: t("Sliders"),
  table: t("Experiment"),
  homework: t("Homework"),
  more: t("Teams and view"),
};
export type Page = keyof typeof PAGES;

export const TEXTS = {
  title: t("Title"),
  summary: t("Summary"),
  topic: t("Topic"),
  ages: t("Ages"),
  question: t("Question"),
  text: t("Introduction"),
  things_to_try: t("Try this"),
  formula: t("Formula"),
  surprise: t("The surprise"),
};

export const ITEMS = {
  things_to_try: (number: number) => t("Thing to try {number}", { number }),
  class_questions: (number: number) => t("Question {number}", { number }),
  steps: (number: number) => t("Step {number}", { number }),
  columns: (number: number) => t("Column {number}", { number }),
  results: (number: number) => t("Result {number}", { number }),
  graphs: (number: number) => t("Graph {number}", { number }),
  teams: (number: number) => t("Team {number}", { number }),
};

const OTHERS: Record<string, string | undefined> = {
  ...TEXTS,
  experiment: t("Class experiment"),
  instruments: t("Instruments"),
  focus: t("Arrows and trails"),
  seen_from: t("Seen from"),
  ruler: t("Ruler"),
  protractor: t("Protractor"),
  bodies: t("A label"),
  forces: t("A label"),
  scenery: t("The scenery"),
};

const partOf = (path: Path) => String(path[path[0] === "lesson" ? 1 : 0]);

export function pageOf(path: Path): Page {
  const pages: Record<string, Page | undefined> = {
    class_questions: "questions",
    parameters: "sliders",
    table: "table",
    experiment: "table",
    assignment: "homework",
  };
  return pages[partOf(path)] ?? (partOf(path) in TEXTS ? "text" : "more");
}

export function placeOf(path: Path, doc: Doc) {
  if (path[0] === "parameters" && path.length > 1) {
    const label = valueAt(doc, [...path.slice(0, 2), "label"]);
    return t("The slider {name}", { name: ofLesson(String(label || path[1])) });
  }
  const at = path.findIndex((step, i) => step in ITEMS && typeof path[i + 1] === "number");
  if (at >= 0) return ITEMS[path[at] as keyof typeof ITEMS](Number(path[at + 1]) + 1);
  return OTHERS[partOf(path)] ?? PAGES[pageOf(path)];
}
