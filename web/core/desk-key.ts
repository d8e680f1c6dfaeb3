/** The key to the desk that this browser works at, and calling the API with it. */

import type { DeskKey } from "../generated/protocol.ts";
import { arrivedWith, isFramed } from "./address.ts";
import { api } from "./api.ts";
import { Refusal } from "./refusal.ts";
import { readStored, writeStored } from "./storage.ts";

/** A key begins with its desk's id. */
const ID_LENGTH = 10;
/** A frame is a part of somebody else's page, so it gets a desk that lasts only as long as that. */
let framedKey: string | null = null;

export const deskKey = () => (isFramed ? framedKey : readStored<string>("desk"));
export const deskIdOf = (key: string) => key.slice(0, ID_LENGTH);

/** Of the desks that it worked at before. A key may be the only one, so none is thrown away. */
export const otherKeys = () => readStored<string[]>("other-desks") ?? [];

export function switchDesk(key: string | null) {
  if (isFramed) {
    framedKey = key;
    return;
  }
  const earlier = [deskKey() ?? [], otherKeys()].flat();
  writeStored(
    "other-desks",
    earlier.filter((other) => !key || deskIdOf(other) !== deskIdOf(key)),
  );
  writeStored("desk", key);
}

export const forgetDesk = () => writeStored("desk", null);

export const isWrongKey = (error: unknown) =>
  error instanceof Refusal && error.reason === "no_such_desk";

export const withKey = (key: string | null): Record<string, string> =>
  key ? { "Gustlab-Desk": key } : {};

async function askForKey(wish: { claim?: string; passphrase?: string }) {
  switchDesk((await api<DeskKey>("/api/desks", wish, withKey(deskKey()))).key);
}

const claim = arrivedWith.get("claim");
/** The ticket with which the `gustlab` command opens a page also leads to its desk. */
export const deskSettled = claim ? askForKey({ claim }).catch(() => {}) : Promise.resolve();

let making: Promise<void> | null = null;

/** Makes a desk if this browser has none. With the passphrase, it becomes a teacher's. */
export async function ensureDesk(passphrase?: string) {
  await deskSettled;
  if (passphrase !== undefined) await askForKey({ passphrase });
  if (deskKey()) return;
  making ??= askForKey({}).finally(() => {
    making = null;
  });
  await making;
}

export const deskApi = <Answer>(path: string, body?: object) =>
  api<Answer>(path, body, withKey(deskKey()));

/** Do something that needs a desk. If the key has stopped working, it goes onto a new one. */
export async function atDesk<Answer>(work: () => Promise<Answer>, prepare = ensureDesk) {
  await prepare();
  try {
    return await work();
  } catch (error) {
    if (!isWrongKey(error)) throw error;
    switchDesk(null);
    await prepare();
    return work();
  }
}
