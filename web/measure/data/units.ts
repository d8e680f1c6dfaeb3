/** The units of what is worked out from measured values. */

const RATE_UNITS: Record<string, string> = {
  "m/s²": "m/s³",
  "kg·m/s": "N",
  "kg·m²/s": "N·m",
  J: "W",
};

/**
 * The unit of a graph's slope.
 * @param up the unit of the vertical axis
 * @param across the unit of the horizontal axis
 */
export function slopeUnit(up: string, across: string) {
  if (up === across) return "";
  if (!across) return up;
  if (!up) return slopeUnit("1", across);
  if (across === "s") return RATE_UNITS[up] ?? (up.endsWith("/s") ? `${up}²` : `${up}/s`);
  if (up === "N" && across === "m/s²") return "kg";
  return [up, across].map((unit) => (unit.includes("/") ? `(${unit})` : unit)).join("/");
}

/** The unit of the area under a graph. */
export function areaUnit(up: string, across: string) {
  if (!up || !across) return up || across;
  if (across === "s" && /\/s²?$/.test(up)) return up.replace(/\/s$/, "").replace(/\/s²$/, "/s");
  if ((up === "N" && across === "m") || (up === "N·m" && across === "rad")) return "J";
  if (up === across && !/[/·²³]/.test(up)) return `${up}²`;
  return [up, across].map((unit) => (unit.includes("/") ? `(${unit})` : unit)).join("·");
}
