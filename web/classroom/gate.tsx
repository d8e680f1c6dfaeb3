/** Covers the page while the room turns this device away, and says why. */

import { isFramed } from "../core/address.ts";
import type { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Connection } from "../room/connection.ts";
import { Button } from "../ui/button.tsx";
import { Modal } from "../ui/dialog.tsx";
import { BRAND } from "../ui/page.tsx";
import { TakeControlButton } from "./share/embedded.tsx";

const BY_ITSELF = t("Keep this page open: it joins by itself when it may.");

/** A headline and advice for each refusal. */
const REFUSALS: Partial<Record<Refusal["code"], string[]>> = {
  locked: [t("This room is locked"), t("Ask your teacher to unlock it."), BY_ITSELF],
  removed: [t("Your teacher took you out of this room"), t("They can let you back."), BY_ITSELF],
  replaced: [t("This room is open in another tab"), t("You can be in it in one place at a time.")],
  not_found: [t("This room has closed"), t("Ask your teacher for a new code.")],
};

export function Gate({ connection }: { connection: Connection }) {
  const { refusal } = connection;
  if (!refusal) return null;
  const [headline, ...advice] = REFUSALS[refusal.code] ?? [
    t("You cannot join just now"),
    refusal.message,
  ];
  return (
    <Modal
      class="dialog gate"
      role="alertdialog"
      closedby="none"
      aria-labelledby="gate-headline"
      aria-describedby="gate-advice"
      onCancel={(event) => event.preventDefault()}
    >
      <div class="stack">
        <span class="brand">{BRAND}</span>
        <h2 id="gate-headline">{headline}</h2>
        <p id="gate-advice">{advice.join(" ")}</p>
      </div>
      <div class="row spread">
        {refusal.code === "replaced" && (
          <Button label={t("Use it here")} kind="primary" onClick={() => connection.open()} />
        )}
        {isFramed && refusal.code === "locked" && <TakeControlButton connection={connection} />}
        {/* The home page refuses to be framed. */}
        <a href="/" target={isFramed ? "_blank" : undefined}>
          {t("Join another room")}
        </a>
      </div>
    </Modal>
  );
}
