/**
 * A live room inside another page. A frame cannot see the teacher's keys, so it opens a window
 * that can (home/lend.tsx), and is handed a host key.
 */

import { isFramed } from "../../core/address.ts";
import { saveHostKey } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import type { Connection } from "../../room/connection.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { toast } from "../../ui/toast.tsx";

export function takeControlHere(connection: Connection) {
  const { code } = connection;
  const lender = open(`/#lend=${code}`, "_blank", "width=520,height=420");
  if (!lender) {
    const text = t("This page may open no window. Share control with it from your own screen.");
    return toast(text, "error");
  }
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== lender || origin !== location.origin || data.code !== code) return;
    saveHostKey(code, data.key);
    connection.open();
  });
}

export const TakeControlButton = ({ connection }: { connection: Connection }) => (
  <Button label={t("I am the teacher")} kind="small" onClick={() => takeControlHere(connection)} />
);

export function WaitingNotice({ session: { connection, room } }: { session: Session }) {
  if (!isFramed || !room.described || room.isHost || !room.paused) return null;
  return (
    <p class="notice row waiting" role="status">
      <span class="grow">{t("Waiting for the teacher to press Play.")}</span>
      <TakeControlButton connection={connection} />
    </p>
  );
}
