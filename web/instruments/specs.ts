/** Which instruments are out. A phone asks this before it has their code. */

import type { Instruments } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";

/** Seconds: the server's, for a lesson that sets none. */
const TIMER_RESOLUTION = 1e-4;

export function specsIn({ lesson, settings }: Room): Partial<Instruments> {
  const timer = lesson.instruments?.timer ?? { resolution: TIMER_RESOLUTION, acceleration: false };
  return { ...lesson.instruments, timer: settings.gates.length ? timer : null };
}

export const hasInstruments = (room: Room) => Object.values(specsIn(room)).some(Boolean);
