/** The two things that can be saved of a room, its set-up and this moment, in words. */

import { ofLesson, t, tn } from "../core/text.ts";
import type { Room } from "./room.ts";

export const UNTITLED = t("Untitled scene");
export const sceneName = (title: string) => ofLesson(title) || UNTITLED;

export const SET_UP = "?at=start";
export const THIS_MOMENT = "";

/** Whether what is on screen is anything but the set-up. */
export const hasMoment = (room: Room) => room.tick > 0 || Boolean(room.lab.left_out);

export const momentName = (room: Room, title: string) =>
  t("{title} at {time}", { title: sceneName(title), time: room.scale.format(room.time, "s") });

/** What the set-up lacks of what is on screen, if anything. */
export function leftOut({ lab: { left_out: count } }: Room) {
  if (!count) return null;
  return tn(
    "The set-up leaves out {count} body that was dropped into this run.",
    "The set-up leaves out {count} bodies that were dropped into this run.",
    count,
  );
}
