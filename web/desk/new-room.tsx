/** Making a room on the desk, and asking for the passphrase where that takes one. */

import type { ComponentChildren } from "preact";
import { atDesk, deskApi, ensureDesk } from "../core/desk-key.ts";
import { codeOf } from "../core/refusal.ts";
import { saveHostKey } from "../core/storage.ts";
import { t } from "../core/text.ts";
import type { NewRoom, Scene } from "../generated/protocol.ts";
import { openDialog } from "../ui/dialog.tsx";
import { Form, type FormField } from "../ui/form.tsx";

export interface RoomWish {
  preset?: string;
  scene?: Scene;
  saved?: string;
  personal?: boolean;
  passphrase?: string;
}

/** @returns its code */
export async function makeRoom(wish: RoomWish) {
  // A server that can make no desk may still run a lesson.
  const tryForDesk = () =>
    ensureDesk(wish.passphrase).catch((error) => {
      if (codeOf(error) === "passphrase") throw error;
    });
  const { code, host_key } = await atDesk(() => deskApi<NewRoom>("/api/rooms", wish), tryForDesk);
  saveHostKey(code, host_key);
  return code;
}

interface PassphraseProps {
  action: string;
  onSubmit: (passphrase: string) => Promise<unknown>;
}

export function PassphraseForm({ action, onSubmit }: PassphraseProps) {
  const field: FormField = {
    name: "passphrase",
    label: t("Passphrase"),
    input: { type: "password", autocomplete: "current-password", autofocus: true },
  };
  return (
    <Form
      parts={[field]}
      action={action}
      kind="primary"
      onSubmit={({ passphrase }) => onSubmit(passphrase)}
    />
  );
}

export const WHY_PASSPHRASE = t(
  "A room for a class takes your school’s passphrase, once for your desk. Pupils need none to join.",
);

/** @param other is offered to those who do not have it */
export function askPassphrase({ action, onSubmit }: PassphraseProps, other?: ComponentChildren) {
  openDialog(t("For teachers"), (close) => (
    <>
      <p>{WHY_PASSPHRASE}</p>
      <PassphraseForm action={action} onSubmit={(given) => onSubmit(given).then(close)} />
      {other}
    </>
  ));
}
