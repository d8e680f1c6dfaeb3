import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const dragForce: ForceKind = { name: t("Linear drag"), fields: {}, conservative: false };
