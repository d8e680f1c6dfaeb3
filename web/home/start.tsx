/** Making a room and going there as its host. */

import { signal } from "@preact/signals";
import { api, readSceneFile } from "../core/api.ts";
import { codeOf, explain } from "../core/refusal.ts";
import { saveHostKey } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type { NewRoom, Scene } from "../generated/protocol.ts";
import { remember } from "../room/remembered.ts";
import { setter } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField } from "../ui/form.tsx";
import { toast, toastError } from "../ui/toast.tsx";

interface Wish {
  preset?: string;
  scene?: Scene;
  passphrase?: string;
}

export const starting = signal(false);
// The back button may bring this page back as it was left.
addEventListener("pageshow", () => setter(starting)(false));

export async function startRoom(wish: Wish) {
  try {
    await create(wish);
  } catch (error) {
    if (codeOf(error) === "passphrase") askPassphrase(wish);
    else toastError(error);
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
async function create(wish: Wish) {
  if (starting.value) return;
  starting.value = true;
  try {
    const { code, host_key, title } = await api<NewRoom>("/api/rooms", wish);
    saveHostKey(code, host_key);
    remember(`/r/${code}`, title);
    location.assign(`/r/${code}`);
  } catch (error) {
    starting.value = false;
    throw error;
  }
}

function askPassphrase(wish: Wish) {
  const field: FormField = {
    name: "passphrase",
    label: t("Passphrase"),
    input: { type: "password", autocomplete: "current-password", autofocus: true },
  };
  openDialog(t("For teachers"), () => (
    <>
      <p>{t("Starting a room here takes your school’s passphrase. Pupils need none to join.")}</p>
      <Form
        parts={[field]}
        action={t("Start the room")}
        kind="primary"
        onSubmit={({ passphrase }) => create({ ...wish, passphrase })}
      />
    </>
  ));
}
