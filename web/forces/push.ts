import { t } from "../core/text.ts";
import type { ForceKind } from "./force.ts";

export const pushForce: ForceKind = { name: t("Push"), fields: {}, conservative: false };
