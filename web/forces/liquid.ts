import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const liquidForce: ForceKind = { name: t("Buoyancy"), fields: {}, conservative: true };
