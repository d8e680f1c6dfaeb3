/** The window that an embedded room opens, to be lent this browser's control of that room. */

import { signal } from "@preact/signals";
import { api } from "../core/api.ts";
import { deskKey, withKey } from "../core/desk-key.ts";
import { explain } from "../core/refusal.ts";
import { hostKey } from "../core/storage.ts";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { showPage } from "../ui/page.tsx";
import { SmallPage } from "./small-page.tsx";

const reason = signal("");

function LendPage() {
  return (
    <SmallPage
      headline={reason.value ? t("For the teacher only") : t("Taking control…")}
      advice={reason.value}
    >
      <Button label={t("Close")} onClick={() => close()} />
    </SmallPage>
  );
}

export async function lendControl(code: string) {
  showPage(<LendPage />);
  const shown = { ...withKey(deskKey()), "Gustlab-Host-Key": hostKey(code) ?? "" };
  try {
    const path = `/api/rooms/${encodeURIComponent(code)}/key`;
    const { host_key: key } = await api<{ host_key: string }>(path, {}, shown);
    // Any site can open this window, but only a page of this server is given the message.
    opener.postMessage({ code, key }, location.origin);
    close();
  } catch (error) {
    reason.value = explain(error);
  }
}
