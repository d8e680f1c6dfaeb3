/** Changing the lesson of the room's scene. */

import type { Lesson } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";

/** Some of its fields, for everyone, as one step that can be undone. */
export function updateLesson(
  { connection, room }: Session,
  fields: Partial<Record<keyof Lesson, unknown>>,
) {
  const lesson = { ...room.lesson, ...fields };
  return connection.request({ type: "edit", edits: [{ op: "update_world", fields: { lesson } }] });
}
