/** A saved scene's page. The room is made from here, so that a link preview makes none. */

import { signal } from "@preact/signals";
import { isFramed, queryWithView } from "./core/address.ts";
import { api } from "./core/api.ts";
import { codeOf, explain } from "./core/refusal.ts";
import { saveHostKey } from "./core/storage.ts";
import { t } from "./core/text.ts";
import { makeRoom, PassphraseForm, type RoomWish, WHY_PASSPHRASE } from "./desk/new-room.tsx";
import type { NewRoom } from "./generated/protocol.ts";
import { SmallPage } from "./home/small-page.tsx";
import { copyOf, rememberCopy } from "./room/copies.ts";
import { Button } from "./ui/button.tsx";
import { showPage } from "./ui/page.tsx";
import "./home.css";

const failure = signal<unknown>(null);

const saved = location.pathname.split("/")[2];

/** A page that frames this one asks for it anew at each reload, and means the same copy. */
async function framedCopy() {
  const known = await copyOf(`/s/${saved}`);
  if (known) return known.code;
  const { code, host_key } = await api<NewRoom>("/api/rooms", { saved });
  saveHostKey(code, host_key);
  rememberCopy(`/s/${saved}`, code);
  return code;
}

async function enter(wish: RoomWish) {
  const code = await (isFramed ? framedCopy() : makeRoom({ saved, ...wish }));
  const chosen = new URLSearchParams(location.search).has("view");
  // The controller alone is no use without a projector and a teacher to run the clock.
  location.replace(`/r/${code}${chosen ? location.search : queryWithView("screen")}`);
}

function open(wish: RoomWish = {}) {
  failure.value = null;
  enter(wish).catch((error) => {
    failure.value = error;
  });
}

function SavedPage() {
  const error = failure.value;
  if (codeOf(error) === "passphrase") {
    return (
      <SmallPage headline={t("This scene is on your desk")} advice={WHY_PASSPHRASE}>
        <PassphraseForm
          action={t("Start the room")}
          onSubmit={(passphrase) => enter({ passphrase })}
        />
        <Button label={t("Open it just for me")} onClick={() => open({ personal: true })} />
      </SmallPage>
    );
  }
  return (
    <SmallPage
      headline={error ? t("The scene did not open") : t("Setting up your experiment…")}
      advice={
        error ? explain(error) : t("You get a copy of your own, so change whatever you like.")
      }
    >
      {error !== null && <Button label={t("Try again")} kind="primary" onClick={() => open()} />}
    </SmallPage>
  );
}

if (showPage(<SavedPage />)) {
  // Chrome may run a page ahead of a click that never comes.
  if ("prerendering" in document && document.prerendering)
    document.addEventListener("prerenderingchange", () => open());
  else open();
}
