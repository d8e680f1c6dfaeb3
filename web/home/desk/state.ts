/** The desk as the home page shows it, and the changes that can be made to it. */

import { signal } from "@preact/signals";
import { api } from "../../core/api.ts";
import {
  deskApi,
  deskKey,
  deskSettled,
  ensureDesk,
  isWrongKey,
  otherKeys,
  switchDesk,
  withKey,
} from "../../core/desk-key.ts";
import { codeOf, explain } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import { askPassphrase } from "../../desk/new-room.tsx";
import { moveOntoDesk } from "../../desk/remembered.ts";
import { cutToFit, labelOf, pathOf } from "../../desk/things.ts";
import type { DeskList, DeskThing, Unpacked } from "../../generated/protocol.ts";
import { toast, toastError } from "../../ui/toast.tsx";

/** Null while this browser has none, or it has not come yet. */
export const desk = signal<DeskList | null>(null);
export const loading = signal(Boolean(deskKey()));
/** Why the desk is not there, and whether trying again can help. */
export const trouble = signal<{ text: string; passing: boolean } | null>(null);
/** The other desks that this browser has a key to, and that hold anything. */
export const others = signal<(DeskList & { key: string })[]>([]);

export const listOf = (key: string) => api<DeskList>("/api/desk", undefined, withKey(key));

let latestLoad = 0;

export async function loadDesk() {
  const turn = ++latestLoad;
  await deskSettled;
  const key = deskKey();
  try {
    const list = key ? await listOf(key) : null;
    if (turn !== latestLoad) return;
    desk.value = list;
    if (trouble.value?.passing) trouble.value = null;
  } catch (error) {
    if (turn !== latestLoad) return;
    const passing = !isWrongKey(error);
    const text = passing
      ? t("Your desk did not load. {reason}", { reason: explain(error) })
      : t(
          "The link to the desk that was open here no longer works. Open its new link, unless the desk was empty and has expired.",
        );
    trouble.value = { text, passing };
    if (!passing) {
      switchDesk(null);
      desk.value = null;
    }
  }
  loading.value = false;
}

/** Show the desk, with all that this browser remembers. */
export async function openDesk() {
  await loadDesk();
  if (!trouble.value?.passing && (await moveOntoDesk())) await loadDesk();
  const found = otherKeys().map((key) =>
    listOf(key).then(
      (list) => (list.things.length > 0 ? [{ ...list, key }] : []),
      () => [],
    ),
  );
  others.value = (await Promise.all(found)).flat();
}

export function goToDesk(key: string) {
  switchDesk(key);
  trouble.value = null;
  return openDesk();
}

async function change(thing: DeskThing, fields: Partial<Pick<DeskThing, "name" | "deleted">>) {
  try {
    await deskApi(pathOf(thing), fields);
  } finally {
    await loadDesk();
  }
}

function offerUndo(text: string, undo: () => Promise<unknown>) {
  toast(text, "info", { label: t("Undo"), run: () => undo().catch(toastError) });
}

export async function rename(thing: DeskThing, name: string) {
  await change(thing, { name });
  const text = t("Renamed “{name}”.", { name: labelOf(thing) });
  offerUndo(text, () => change(thing, { name: thing.name }));
}

export async function remove(thing: DeskThing) {
  await change(thing, { deleted: true });
  const text = t("Deleted “{name}”. Its link is closed.", { name: labelOf(thing) });
  offerUndo(text, () => restore(thing));
}

export const restore = (thing: DeskThing) => change(thing, { deleted: false });

export async function erase(things: DeskThing[]) {
  try {
    for (const thing of things) await deskApi(pathOf(thing, "/erase"), {});
  } finally {
    await loadDesk();
  }
}

/** A room's duplicate is for another class, so it is open and has no answers. */
export async function duplicate(thing: DeskThing) {
  const packed = await deskApi<{ rules?: object }>(pathOf(thing));
  const name = cutToFit(t("Copy of {name}", { name: labelOf(thing) }));
  const fresh = packed.rules && {
    entries: [],
    tables: [],
    rules: { ...packed.rules, locked: false, frozen: false },
  };
  await withPassphrase(t("Duplicate"), async () => {
    const copy = { ...packed, ...fresh, id: null, used: null, name };
    const { thing: made } = await deskApi<Unpacked>("/api/desk/things", copy);
    await loadDesk();
    offerUndo(t("Made “{name}”.", { name }), () => change(made, { deleted: true }));
  });
}

/** Do it, or if it takes the passphrase, ask for that and then do it. */
export async function withPassphrase(action: string, work: () => Promise<unknown>) {
  try {
    await work();
  } catch (error) {
    if (codeOf(error) !== "passphrase") throw error;
    async function onSubmit(passphrase: string) {
      await ensureDesk(passphrase);
      work().catch(toastError);
    }
    askPassphrase({ action, onSubmit });
  }
}
