/** Newton's gravitation. It has no place of its own, and shows as an arrow on each body. */

import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const gravitationForce: ForceKind = {
  name: t("Gravitation"),
  fields: () => ({ constant: { label: t("Constant G") } }),
  series: 0,
  conservative: true,
  inWorld: { label: t("Bodies attract each other"), fresh: () => ({}) },
};
