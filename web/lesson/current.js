/** Following and changing the lesson of the room's scene. */

/** @typedef {import("../core/room.js").Room} Room */
/** @typedef {{body?: string | null, joint?: string | null, quantity: string}} Channel */

/**
 * @typedef {object} Graph
 * @property {string | null} [title]
 * @property {Channel[]} channels
 * @property {Channel | null} [against] the horizontal axis, when that is not time
 */

/**
 * The parts of a scene's `lesson` that the lesson card and the instruments read.
 * @typedef {object} Lesson
 * @property {string | null} [question]
 * @property {string | null} [text]
 * @property {string[]} [things_to_try]
 * @property {string | null} [formula]
 * @property {string[]} [focus]
 * @property {string[]} [overlays]
 * @property {number} [strobe_interval]
 * @property {Graph[]} [graphs]
 * @property {string[]} [panels]
 */

/**
 * Call `listener` for the first scene and then for each different lesson. A reset, a reconnection
 * or a change of gravity describes the scene again, and must not undo what the user has opened.
 * @param {Room} room
 * @param {(lesson: Lesson) => void} listener
 * @param {(lesson: Lesson) => unknown} part what has to differ
 */
export function onLessonChange(room, listener, part) {
  let known = "";
  room.on("settings", () => {
    const lesson = room.lesson;
    const key = JSON.stringify(part(lesson));
    if (key === known) return;
    known = key;
    listener(lesson);
  });
}

/**
 * Change some fields of the lesson, for everyone, as one step that can be undone.
 * @param {import("../screen/app.js").App} app
 * @param {Lesson} fields
 */
export function updateLesson({ connection, room }, fields) {
  const lesson = { ...room.lesson, ...fields };
  return connection.request({ type: "edit", edits: [{ op: "update_world", fields: { lesson } }] });
}
