/** A refused edit, worded with the name and unit that the inspector shows for the field at fault. */

import { aboutField, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { BodySpec, JointSpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { Room } from "../room/room.ts";
import { SHAPES } from "../shapes/index.ts";
import { partsOf } from "../ui/vector-field.tsx";
import type { Operation } from "./editor.ts";
import { bodyGroups, jointGroups, WORLD_GROUPS } from "./properties.ts";

/** The labels, by path, of the fields that an edit may concern. */
function labelsFor(edit: Operation, room: Room): Record<string, { label: string } | undefined> {
  const { shape, type } = ("fields" in edit ? edit.fields : {}) as Partial<BodySpec & JointSpec>;
  const id = "id" in edit ? edit.id : "";
  const all = (groups: [string, object][]) =>
    Object.assign({}, ...groups.map(([, looks]) => looks));
  if (edit.op === "update_world") return all(WORLD_GROUPS);
  if (edit.op.endsWith("joint"))
    return all(jointGroups(JOINTS[type ?? room.joints.get(id)?.type ?? "rod"].fields));
  const own = SHAPES[shape ?? room.bodies.get(id)?.fields.shape ?? "disc"].fields;
  // Moving a body gives its rod another length.
  return { ...JOINTS.rod.fields, ...all(bodyGroups(own)) };
}

/** The field need not be one that was typed in: a drag has none, and one value moves others. */
export function inPlainWords(error: unknown, edit: Operation, room: Room) {
  if (!(error instanceof Refusal)) return error;
  const labels = labelsFor(edit, room);
  // The first part may be the place of the body itself.
  const paths = [error.field, error.field.slice(1)].map((field) => field.join("."));
  const [label] = paths.flatMap((path) => {
    const [, vector, axis] = /^(.*)\.([01])$/.exec(path) ?? [];
    const name = labels[vector]?.label;
    return labels[path]?.label ?? (name ? partsOf(name)[Number(axis)] : []);
  });
  const unit = room.scale.gauge(String(error.values.unit ?? ""));
  const worded = aboutField(error, { label: label ?? t("The value"), unit });
  return new Refusal(error.code, worded ?? error.message);
}
