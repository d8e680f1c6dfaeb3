/** Reading and changing a scene's parameters and bindings, one number at a time. */

import type { Binding, Parameter } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";

/** A part of the scene, or with no key the world's settings. */
export type Target = Partial<Pick<Binding, "body" | "joint" | "force" | "gate">>;
/** The binding of one number. A pupil is not told a formula that uses a hidden parameter. */
export type Leaf = Binding & { value: string | null };

const KINDS = ["body", "joint", "force", "gate"] as const;

export const sameTarget = (one: Target, other: Target) =>
  KINDS.every((kind) => (one[kind] ?? null) === (other[kind] ?? null));

function leavesOf(binding: Binding): Leaf[] {
  const { field, value } = binding;
  if (!Array.isArray(value)) return [{ ...binding, value: value === null ? null : String(value) }];
  return value.flatMap((part, i) => leavesOf({ ...binding, field: `${field}.${i}`, value: part }));
}

export const allLeaves = (room: Room) => room.settings.bindings.flatMap(leavesOf);

/** The words of a formula, as the server reads them. */
export function namesIn(formula: string | null): string[] {
  const plain = (formula ?? "").replace(/[⁰¹²³⁴-⁹]/g, " ").normalize("NFKC");
  return plain.replace(/([\d.])e[-+]?\d/gi, "$1 ").match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
}

/** The scene's bindings without some numbers'. Those that lose none stay as they were written. */
export function bindingsWithout(room: Room, goes: (leaf: Leaf) => boolean): Binding[] {
  return room.settings.bindings.flatMap((binding) => {
    const leaves = leavesOf(binding);
    return leaves.some(goes) ? leaves.filter((leaf) => !goes(leaf)) : [binding];
  });
}

/** The server describes a scene a moment after it has answered, and a next change may come first. */
export async function retune(
  { connection, room }: Session,
  fields: { parameters?: Parameter[]; bindings?: Binding[] },
) {
  const before = room.settings;
  await connection.request({ type: "edit", edits: [{ op: "update_world", fields }] });
  if (room.settings === before) room.settings = { ...before, ...fields };
}
