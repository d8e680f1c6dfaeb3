/** What the forces of a free-body diagram are called, and how many digits tell them apart. */

import { ofLesson, t } from "../../core/text.ts";
import { FORCES } from "../../forces/index.ts";
import type { NamedForce } from "../../generated/protocol.ts";
import { JOINTS } from "../../joints/index.ts";
import { endsOf } from "../../joints/joint.ts";
import type { Room } from "../../room/room.ts";

/** Names and series colours. */
const STYLES: Record<NamedForce["kind"], [string, number]> = {
  weight: [t("Weight"), 0],
  normal: [t("Normal"), 5],
  friction: [t("Friction"), 1],
  tension: [t("Tension"), 3],
  wind: [t("Wind"), 1],
  drag: [t("Drag"), 6],
  applied: [t("Applied"), 4],
};
const USUAL_DIGITS = 3;
/** Forces that so many do not tell apart are equal, to the solver's accuracy. */
const MOST_DIGITS = 5;

function styleOf(room: Room, body: string, force: NamedForce): [string, number] {
  const { kind, name, source, vector } = force;
  const [usual, series] = STYLES[kind];
  const joint = kind === "tension" && room.joints.get(source ?? "");
  if (joint) {
    if (joint.type === "rope") return [usual, series];
    if (joint.type !== "rod") return [JOINTS[joint.type].name, series];
    // A rod may push, which nobody calls tension.
    const [a, b] = endsOf(joint, room.bodies) ?? [vector, vector];
    const towardsA = vector[0] * (a[0] - b[0]) + vector[1] * (a[1] - b[1]);
    const pushes = towardsA * (joint.a === body ? 1 : -1) > 0;
    return [pushes ? t("Compression") : usual, series];
  }
  if (kind !== "applied" || source === null) return [usual, series];
  const ofScene = room.settings.forces.find(({ id }) => id === source);
  if (ofScene) {
    const { label, type } = ofScene;
    if (name === "damping" && label !== name) return STYLES.drag;
    const usualName = FORCES[type].arrow ?? FORCES[type].name;
    return [label ? ofLesson(label) : usualName, FORCES[type].series];
  }
  return [name === "hand" ? t("Hand") : name, series];
}

/** Each force's name and series colour. Namesakes also say what exerts them. */
export function forceStyles(room: Room, body: string, forces: NamedForce[]) {
  const styles = forces.map((force) => styleOf(room, body, force));
  return styles.map(([name, series], index): [string, number] => {
    const { source, kind } = forces[index];
    const hasNamesake = styles.some(([other], i) => other === name && forces[i].source !== source);
    if (!hasNamesake || !source || kind === "applied") return [name, series];
    return [t("{force} ({source})", { force: name, source: room.nameOf(source) }), series];
  });
}

/** Enough to reach the first digit of each difference between a body's forces. */
export function digitsFor(sizes: number[]) {
  const power = (value: number) => Math.floor(Math.log10(value));
  const sorted = [...sizes].sort((a, b) => a - b);
  const needed = sorted.slice(1).map((size, i) => power(size) - power(size - sorted[i]) + 1);
  return Math.max(USUAL_DIGITS, ...needed.filter((digits) => digits <= MOST_DIGITS));
}
