/** What a lesson is about, and whom it is for. */

import { t } from "../core/text.ts";
import type { Lesson } from "../generated/protocol.ts";

export type Topic = NonNullable<Lesson["topic"]>;

/** In the order of the course. */
export const TOPICS: Record<Topic, string> = {
  motion: t("Motion"),
  forces: t("Forces"),
  energy: t("Energy"),
  momentum: t("Momentum"),
  turning: t("Turning and balance"),
  oscillations: t("Oscillations"),
  gravity: t("Gravity and orbits"),
  matter: t("Matter and fluids"),
};

export const agesOf = ([from, to]: readonly number[]) =>
  from === to ? t("Age {age}", { age: from }) : t("Ages {from} to {to}", { from, to });
