/** A refused edit, worded with the name and unit that the inspector shows for the field at fault. */

import { aboutField, Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { FORCES } from "../forces/index.ts";
import type { BodySpec, ForceSpec, JointSpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { Room } from "../room/room.ts";
import { SHAPES } from "../shapes/index.ts";
import { partsOf } from "../ui/vector-field.tsx";
import type { Operation } from "./editor.ts";
import { bodyGroups, jointGroups, WORLD_GROUPS } from "./properties.ts";

/** The labels, by path, of the fields that an edit may concern. */
function labelsFor(edit: Operation, room: Room): Record<string, { label: string } | undefined> {
  const id = "id" in edit ? edit.id : "";
  const given = "fields" in edit ? edit.fields : {};
  const all = (groups: [string, object][]) =>
    Object.assign({}, ...groups.map(([, looks]) => looks));
  if (edit.op === "update_world") return all(WORLD_GROUPS);
  if (edit.op.endsWith("force")) {
    const force: Partial<ForceSpec> = {
      ...room.settings.forces.find((one) => one.id === id),
      ...given,
    };
    const parts = { "schedule.frequency": { label: t("Frequency") } };
    return { ...FORCES[force.type ?? "push"].fields(force, room), ...parts };
  }
  if (edit.op.endsWith("joint")) {
    const joint: Partial<JointSpec> = { ...room.joints.get(id), ...given };
    return all(jointGroups(JOINTS[joint.type ?? "rod"].fields(joint)));
  }
  const body: Partial<BodySpec> = { ...room.bodies.get(id)?.fields, ...given };
  // Moving a body gives its rod another length.
  return {
    ...JOINTS.rod.fields({}),
    ...all(bodyGroups(SHAPES[body.shape ?? "disc"].fields(body))),
  };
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
