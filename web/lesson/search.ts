/** Finding a ready lesson, by its texts in the page's language. */

import { ofLesson, t } from "../core/text.ts";
import type { Preset } from "../generated/protocol.ts";
import { TOPICS, type Topic } from "./topics.ts";

export type Wish = { words: string; topic: Topic | null; age: number | null; practical: boolean };

export const EVERYTHING: Wish = { words: "", topic: null, age: null, practical: false };

/** Without case, accents and punctuation. Going through capitals makes "ss" of "ß". */
const wordsOf = (text: string): string[] =>
  text
    .toUpperCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

export function suits(preset: Preset, wish: Wish) {
  const { name, title, summary, question, topic, ages, practical } = preset;
  if ((wish.practical && !practical) || (wish.topic && wish.topic !== topic)) return false;
  if (wish.age !== null && !(ages && ages[0] <= wish.age && wish.age <= ages[1])) return false;
  const texts = [title, summary ?? "", question ?? ""].map(ofLesson);
  const marks = [name, topic ? TOPICS[topic] : "", practical ? t("Practical") : ""];
  const all = wordsOf([...texts, ...marks].join(" ")).join(" ");
  return wordsOf(wish.words).every((word) => all.includes(word));
}
