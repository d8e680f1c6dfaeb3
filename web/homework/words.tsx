/** What a pupil's page, a teacher's and a report all say. */

import { withFigures } from "../core/figures.ts";
import { LOCALE } from "../core/language.ts";
import { ofLesson, t } from "../core/text.ts";
import type { Brief, WorkView } from "../generated/protocol.ts";
import { RichText } from "../ui/rich-text.tsx";

const DAY = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;
const RECENT = new Intl.DateTimeFormat(LOCALE, DAY);
const FULL = new Intl.DateTimeFormat(LOCALE, {
  ...DAY,
  weekday: "short",
  year: "numeric",
  timeZoneName: "short",
});

/** Both take seconds since 1970, and write this device's own time. */
export const shortTime = (seconds: number) => RECENT.format(1000 * seconds);
export const fullTime = (seconds: number) => FULL.format(1000 * seconds);

export function standing({ closes, open, handed_back }: Brief) {
  if (handed_back) return t("Handed back, with marks");
  if (closes === null) return t("No closing date");
  const time = fullTime(closes);
  return open ? t("Closes on {time}", { time }) : t("Closed on {time}", { time });
}

/** A text of the lesson, with this pupil's numbers in it. */
export const Filled = ({ text, figures }: { text: string } & Pick<WorkView, "figures">) => (
  <RichText text={withFigures(ofLesson(text), figures)} />
);

export const spacedCode = (code: string) => `${code.slice(0, 3)}\u00a0${code.slice(3)}`;

export const scoreText = ([right, total]: [number, number]) =>
  t("{right} of {total} right", { right, total });

/** As the server counts, for a comment too. */
export const LONGEST_ANSWER = 4000;
export const LONGEST_NAME = 80;
