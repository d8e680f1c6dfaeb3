/** Newton's gravitation. It has no place of its own, and shows as an arrow on each body. */

import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const gravitationForce: ForceKind = {
  name: t("Gravitation"),
  switchLabel: t("Bodies attract each other"),
  fields: { constant: { label: t("Constant G") } },
  conservative: true,
};
