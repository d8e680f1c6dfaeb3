/** Linear drag. It shows as an arrow in the free-body diagram. */

import { niceStep } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const dragForce: ForceKind = {
  name: t("Linear drag"),
  fields: () => ({
    coefficient: { label: t("Drag coefficient") },
    label: { label: t("Name of its arrow"), blank: t("Linear drag") },
  }),
  series: 6,
  conservative: false,
  onBody: {
    label: t("Add linear drag"),
    // The body then nears its terminal speed within a few seconds of watching.
    fresh: ({ scale }, { fields }) => ({ coefficient: niceStep((fields.mass ?? 1) / scale.time) }),
  },
};
