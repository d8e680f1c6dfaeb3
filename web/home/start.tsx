/** Making a room and going there as its host. */

import { signal } from "@preact/signals";
import { readSceneFile } from "../core/api.ts";
import { codeOf, explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { askPassphrase, makeRoom, type RoomWish } from "../desk/new-room.tsx";
import { Button } from "../ui/button.tsx";
import { setter } from "../ui/choices.tsx";
import { toast, toastError } from "../ui/toast.tsx";

export const starting = signal(false);
// The back button may bring this page back as it was left.
addEventListener("pageshow", () => setter(starting)(false));

export async function startRoom(wish: RoomWish) {
  try {
    await create(wish);
  } catch (error) {
    if (codeOf(error) !== "passphrase") return toastError(error);
    const alone = () => create({ ...wish, personal: true }).catch(toastError);
    askPassphrase(
      { action: t("Start the room"), onSubmit: (passphrase) => create({ ...wish, passphrase }) },
      wish.saved && <Button label={t("Open it just for me")} onClick={alone} />,
    );
  }
}

export async function startFromFile(file: File) {
  try {
    await startRoom({ scene: await readSceneFile(file) });
  } catch (error) {
    toast(
      t("{name} cannot be opened. {reason}", { name: file.name, reason: explain(error) }),
      "error",
    );
  }
}

/** A second click while the first is under way makes no second room. */
async function create(wish: RoomWish) {
  if (starting.value) return;
  starting.value = true;
  try {
    location.assign(`/r/${await makeRoom(wish)}${wish.saved ? "?view=screen" : ""}`);
  } catch (error) {
    starting.value = false;
    throw error;
  }
}
