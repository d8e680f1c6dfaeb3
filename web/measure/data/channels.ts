/** What can be measured: a channel is one quantity of a body, a joint or the whole system. */

import type { ReadonlySignal } from "@preact/signals";
import { t, translated } from "../../core/text.ts";
import type { Channel, Graph, Quantity } from "../../generated/protocol.ts";
import type { Room } from "../../room/room.ts";
import { type Session, serverData } from "../../room/session.ts";

export type Subject = Omit<Channel, "quantity">;
type Kind = "body" | "joint" | "system";

export const SYSTEM: Subject = {
  body: null,
  joint: null,
  zero: null,
  relative_to: null,
  span: null,
};
export const ofBody = (body: string): Subject => ({ ...SYSTEM, body });
export const ofJoint = (joint: string): Subject => ({ ...SYSTEM, joint });

/** Those of a rope that passes anything, from its end a. */
export function spansOf(room: Room, joint: string): Subject[] {
  const stops = room.joints.get(joint)?.via?.length;
  const length = stops ? stops + 1 : 0;
  return Array.from({ length }, (_, index) => ({ ...ofJoint(joint), span: index + 1 }));
}

/** For `relative_to`, in place of a body. */
export const CENTER_OF_MASS = "system:center";
export const WALLS = ["wall:bottom", "wall:left", "wall:right", "wall:top"];
const OF_WALLS = ["load", "normal_force", "friction_force"];

/** Whether a quantity is among a lesson's readouts, and has a value for this subject. */
export const isWithin =
  ({ body }: Subject, readouts?: string[] | null) =>
  ({ name }: Quantity) =>
    (readouts?.includes(name) ?? true) && (!WALLS.includes(body ?? "") || OF_WALLS.includes(name));

/** The server's list of quantities, with their SI units. */
export class Catalog {
  #lists: ReadonlySignal<Record<Kind, Quantity[]> | null>;

  #room: Room;

  constructor(session: Session) {
    this.#room = session.room;
    this.#lists = serverData(session, "/api/quantities");
  }

  get loaded() {
    return this.#lists.value !== null;
  }

  /** All that a subject has. */
  of(subject: Subject) {
    const all = this.#lists.value?.[kindOf(subject)] ?? [];
    const list = subject.span ? all.filter(({ name }) => name === "force") : all;
    return list.map((one) => ({ ...one, label: translated(one.label) ?? one.label }));
  }

  /** Those of them that the lesson lets pupils see. The teacher's screen is the class's too. */
  offered(subject: Subject) {
    return this.of(subject).filter(isWithin(subject, this.#room.lesson.readouts));
  }

  quantity(channel: Channel) {
    return this.of(channel).find(({ name }) => name === channel.quantity) as Quantity;
  }
}

export function kindOf({ body, joint }: Subject): Kind {
  if (body) return "body";
  return joint ? "joint" : "system";
}

export function channelKey(channel: Channel) {
  const key = `${kindOf(channel)}.${channel.quantity}.${channel.body ?? channel.joint ?? ""}`;
  const detail = channel.relative_to ?? channel.span;
  return detail ? JSON.stringify([key, detail]) : key;
}

/** All that some graphs draw, each once. */
export function channelsOf(graphs: Graph[]) {
  const all = graphs.flatMap(({ channels, against }) =>
    against ? [against, ...channels] : channels,
  );
  return [...new Map(all.map((channel) => [channelKey(channel), channel])).values()];
}

export function subjectName(room: Room, { body, joint, span, relative_to: origin }: Subject) {
  const id = body ?? joint;
  const name = id ? room.nameOf(id) : t("Whole system");
  if (WALLS.includes(id ?? "")) return name.charAt(0).toUpperCase() + name.slice(1);
  if (span) return t("{name}, span {number}", { name, number: span });
  if (!origin) return name;
  if (origin === CENTER_OF_MASS) return t("{name} from the centre of mass", { name });
  return t("{name} from {other}", { name, other: room.nameOf(origin) });
}
