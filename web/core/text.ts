/**
 * Every text that people read goes through here, as a literal that tools/catalogue.py can find.
 * A script before the page's own brings its language's texts, so `t` works from the first line.
 */

import { LANGUAGE } from "./language.ts";

type Placeholders = Record<string, string | number | null>;

/** By English text: the translation, or one for each of the language's plural categories. */
const CATALOGUE: Record<string, string | Record<string, string> | undefined> = Object.assign(
  Object.create(null),
  (self as { catalogue?: object }).catalogue,
);
const PLURALS = new Intl.PluralRules(LANGUAGE);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** `t("Team {name}", { name })`. */
export const t = (text: string, values?: Placeholders) => fill(translated(text) ?? text, values);

/** For a word that means something else elsewhere: `tAs("verb", "Lift")`. */
export const tAs = (sense: "verb" | "joint" | "key", text: string) =>
  translated(`${sense}:${text}`) ?? text;

/** `tn("{count} pupil", "{count} pupils", 3)`. */
export function tn(one: string, many: string, count: number, values?: Placeholders) {
  const forms = CATALOGUE[one];
  const form = typeof forms === "object" ? forms[PLURALS.select(count)] : undefined;
  return fill(form ?? (count === 1 ? one : many), { count, ...values });
}

/** What the catalogue has for a text that the server's code put there. */
export function translated(key: string) {
  const entry = CATALOGUE[key];
  return typeof entry === "string" ? entry : undefined;
}

export function fill(text: string, values: Placeholders = {}) {
  // The server's texts say how Python is to write a number, after a colon.
  return text.replace(/\{(\w+)(?::[^}]*)?\}/g, (place, name) =>
    name in values ? isolated(String(values[name])) : place,
  );
}

/**
 * Lets a text take its own direction inside another or on a canvas, where no style sheet can.
 * The marks are left out where all runs from left to right.
 */
export const isolated = (text: string) =>
  document.dir === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

/** A text of a scene. Those of the ready lessons are in the catalogue, by their English. */
export const ofLesson = (text: string) => translated(`lesson:${text}`) ?? text;

/** A generated name, such as "Brave Otter". The animal picks one of the adjective's forms. */
export function ofName(name: string) {
  const [adjective, animal] = name.split(" ");
  const forms = (translated(`name:${adjective}`) ?? adjective).split("|");
  const agreeing = (_: string, form = "1") => forms[Math.min(Number(form), forms.length) - 1];
  const pattern = translated(`name:{adjective} ${animal}`);
  return pattern?.replace(/\{adjective(?::(\d))?\}/, agreeing) ?? name;
}
