/** Moving onto the desk what this browser only remembers: rooms by their host keys, and links. */

import { isFramed } from "../core/address.ts";
import { atDesk, deskApi, deskIdOf, deskKey, deskSettled } from "../core/desk-key.ts";
import { watch } from "../core/observable.ts";
import { explain } from "../core/refusal.ts";
import { hostKey, readStored, storedNames, writeStored } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { toast } from "../ui/toast.tsx";

/** The list that the home page of 1.0.0 kept. Its paths are `/r/CODE` and `/s/ID`. */
const LISTED = "made-here";
type Listed = { path: string; title: string; time: number };
/** For each room's code or scene's id, the desk that has had its say on it. */
const OFFERED = "offered";
const MOST_AT_ONCE = 20;

const listed = () => readStored<Listed[]>(LISTED) ?? [];
const offered = () => readStored<Record<string, string>>(OFFERED) ?? {};
const idOf = ({ path }: Listed) => path.split("/")[2];

function remembered() {
  const list = listed();
  const used = new Map(list.map((entry) => [idOf(entry), entry.time / 1000]));
  // The list kept a hundred entries, but the key of every room is still there.
  const rooms = storedNames("host:").map((id) => ({ id, host_key: hostKey(id) ?? "" }));
  const scenes = list
    .filter(({ path }) => path.startsWith("/s/"))
    .map((entry) => ({ id: idOf(entry), name: entry.title }));
  // A room that fell off the list is older than all that are on it.
  const oldest = used.size > 0 ? Math.min(...used.values()) : undefined;
  return [...rooms, ...scenes].map((thing) => ({ ...thing, used: used.get(thing.id) ?? oldest }));
}

/** @returns whether there was anything to move. What cannot be moved now is offered next time. */
export async function moveOntoDesk() {
  await deskSettled;
  const desk = () => deskIdOf(deskKey() ?? "");
  const known = offered();
  const waiting = remembered().filter(({ id }) => known[id] !== desk());
  try {
    for (let start = 0; start < waiting.length; start += MOST_AT_ONCE) {
      const things = waiting.slice(start, start + MOST_AT_ONCE);
      const { moved } = await atDesk(() =>
        deskApi<{ moved: string[] }>("/api/desk/adopt", { things }),
      );
      const heard = Object.fromEntries(things.map(({ id }) => [id, desk()]));
      const left = listed().filter((entry) => !moved.includes(idOf(entry)));
      writeStored(OFFERED, { ...offered(), ...heard });
      writeStored(LISTED, left.length > 0 ? left : null);
    }
  } catch (error) {
    const reason = explain(error);
    toast(t("Some work is not on your desk yet. {reason}", { reason }), "error");
  }
  return waiting.length > 0;
}

/** For a room that is only looked at. */
export function leaveOffDesk(code: string) {
  writeStored(OFFERED, { ...offered(), [code]: deskIdOf(deskKey() ?? "") });
}

/** A host may never see the home page, so a room's page does the same. */
export function keepOnDesk({ room }: Session) {
  watch(
    () => !isFramed && room.described && room.isHost && !room.state.parent && !room.trouble,
    (isHosting) => isHosting && moveOntoDesk(),
  );
}
