/** "Try it yourself": going to a private copy of the scene, and coming back to the class. */

import { useLayoutEffect, useState } from "preact/hooks";
import { queryWithView } from "../../core/address.ts";
import { readStored, saveHostKey, writeStored } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import { copyOf, rememberCopy } from "../../room/copies.ts";
import { sceneName } from "../../room/saving.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { toastError } from "../../ui/toast.tsx";
import { CLASS_ICONS } from "../icons.ts";

/** The query of the class's page, such as `?view=phone`, for the way back. */
const STORED_QUERY = "class-query";

export function goToCopy(code: string) {
  writeStored(STORED_QUERY, location.search);
  location.assign(`/r/${code}${queryWithView("screen")}`);
}

export function CopyButton({ session, kind }: { session: Session; kind?: string }) {
  const { room } = session;
  const [asked, setAsked] = useState(false);

  const source = `/r/${session.connection.code}`;

  async function makeCopy() {
    const copy = await command(session, { type: "copy" });
    if (!copy) return;
    saveHostKey(copy.code, copy.host_key);
    rememberCopy(source, copy.code);
    goToCopy(copy.code);
  }

  function offerBoth({ code, title }: { code: string; title: string }) {
    const close = openDialog(t("Try it yourself"), () => (
      <>
        <p>{t("You have a copy already: {title}.", { title: sceneName(title) })}</p>
        <Button label={t("Go on with my copy")} kind="primary" onClick={() => goToCopy(code)} />
        <Button
          label={t("Make a fresh copy")}
          onClick={() => {
            close();
            makeCopy();
          }}
        />
        <p class="muted">
          {t(
            "A fresh copy has the class’s scene as it is now. Your old one stays on the home page.",
          )}
        </p>
      </>
    ));
  }

  async function findCopy() {
    setAsked(true);
    await copyOf(source).then((known) => (known ? offerBoth(known) : makeCopy()), toastError);
    setAsked(false);
  }

  if (!room.can("copy") || room.isHost || room.state.personal) return null;
  return (
    <Button
      label={t("Try it yourself")}
      title={t("Open a private copy of this scene, with every tool")}
      icon={CLASS_ICONS.flask}
      kind={kind}
      disabled={asked}
      onClick={findCopy}
    />
  );
}

/** Shown inside a copy. It also takes the page back when the teacher calls. */
export function WayBack({ session }: { session: Session }) {
  const { parent, called_back } = session.room.state;
  const goBack = () => location.replace(`/r/${parent}${readStored(STORED_QUERY) ?? ""}`);
  useLayoutEffect(() => {
    if (called_back) goBack();
  }, [called_back]);
  if (!parent) return null;
  return (
    <div class="row way-back">
      <span class="chip wide-only">{t("Your own copy")}</span>
      <Button label={t("Back to class")} icon={CLASS_ICONS.back} kind="back" onClick={goBack} />
    </div>
  );
}
