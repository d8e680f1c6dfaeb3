/** The desk's private link: keeping it, replacing it, and arriving by it. */

import { useMemo, useRef, useState } from "preact/hooks";
import { Addresses, NotFromHome } from "../../classroom/share/addresses.tsx";
import { CopyField } from "../../classroom/share/copy-field.tsx";
import {
  deskApi,
  deskIdOf,
  deskKey,
  forgetDesk,
  otherKeys,
  switchDesk,
} from "../../core/desk-key.ts";
import { explain } from "../../core/refusal.ts";
import { preference, saveHostKey, saveSeat } from "../../core/storage.ts";
import { t, tn } from "../../core/text.ts";
import { labelOf } from "../../desk/things.ts";
import type { DeskKey, DeskList, RoomLinks } from "../../generated/protocol.ts";
import { Button } from "../../ui/button.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { ICONS } from "../../ui/icons.ts";
import { ScenePicker, Section } from "../../ui/parts.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { confirm } from "./confirm.tsx";
import { exportDesk, importDesk, progress } from "./file.tsx";
import { desk, goToDesk, listOf, loadDesk, others } from "./state.ts";

/** The id of the desk whose link was last shown or opened here, and so is known elsewhere too. */
export const linkKept = preference("desk-link-kept", "");

export function openDeskDialog() {
  openDialog(t("Your desk"), (close) => <DeskDialog close={close} />, "desk-dialog");
}

function DeskDialog({ close }: { close: () => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const busy = progress.value;
  return (
    <>
      {desk.value ? (
        <PrivateLink desk={desk.value} close={close} />
      ) : (
        <p>
          {t(
            "The rooms that you start and the scenes that you save gather on a desk, with no account. If you have one already, open its private link, or paste that into the box for a room code.",
          )}
        </p>
      )}
      <Section title={t("As a file")}>
        <p class="muted">
          {t("For a backup, or to move to another Gustlab. The file holds your pupils’ answers.")}
        </p>
        <div class="row">
          <Button
            label={t("Export")}
            icon={ICONS.download}
            disabled={!desk.value || busy !== null}
            onClick={() => exportDesk().catch(toastError)}
          />
          <Button
            label={t("Import")}
            icon={ICONS.upload}
            disabled={busy !== null}
            onClick={() => picker.current?.click()}
          />
          <span class="muted" role="status">
            {busy && t("{done} of {total}…", busy)}
          </span>
          <ScenePicker ref={picker} onPick={importDesk} />
        </div>
      </Section>
      {others.value.length > 0 && (
        <Section title={t("Other desks in this browser")}>
          {others.value.map((other) => (
            <div key={other.id} class="row">
              <span class="grow">{contentsOf(other)}</span>
              <Button
                label={t("Open")}
                kind="small"
                onClick={() => {
                  close();
                  goToDesk(other.key);
                }}
              />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}

function PrivateLink({ desk: { id, things }, close }: { desk: DeskList; close: () => void }) {
  const addresses = useMemo(() => new Addresses(deskApi<RoomLinks>("/api/desk/links")), []);
  const [shown, setShown] = useState<string | null>(null);

  function show() {
    setShown(deskKey());
    linkKept.value = id;
  }

  async function replace() {
    // The old key works until the new one is safely here.
    switchDesk((await deskApi<DeskKey>("/api/desk/keys", {})).key);
    await deskApi("/api/desk/keys/cancel-others", {});
    show();
    toast(t("The old link no longer works. Keep the new one."));
  }

  async function forget() {
    for (const { id: code } of things) {
      // A seat keeps its role, and is stored in one place with a key and in another without.
      saveSeat(code, null);
      saveHostKey(code, null);
      saveSeat(code, null);
    }
    forgetDesk();
    close();
    await loadDesk();
  }

  return (
    <Section title={t("Private link")}>
      <p>
        {t(
          "It opens this desk on any computer, and makes you the host of its rooms. Keep it with your passwords, and never give it to pupils.",
        )}
      </p>
      {/* Hidden at first, as this dialog may be on the projector. */}
      {shown ? (
        <CopyField label={t("Private link")} text={addresses.urlOf(`/#desk=${shown}`)} />
      ) : (
        <Button label={t("Show the link")} icon={ICONS.link} kind="primary" onClick={show} />
      )}
      {shown && <NotFromHome addresses={addresses} />}
      <div class="row">
        <Button
          label={t("Replace the link")}
          kind="small"
          onClick={() =>
            confirm(
              t("Replace the link"),
              t(
                "Do this if somebody else may have it. Every other browser loses this desk and control of its rooms, until it opens the new link. Pupils’ links and codes stay as they are.",
              ),
              replace,
            )
          }
        />
        <Button
          label={t("Forget on this computer")}
          kind="small"
          onClick={() =>
            confirm(
              t("Forget on this computer"),
              t(
                "For a computer that others use. The desk stays as it is, and you need its private link to open it again.",
              ),
              forget,
            )
          }
        />
      </div>
    </Section>
  );
}

function contentsOf({ things }: DeskList) {
  if (things.length === 0) return t("Nothing is on it yet.");
  const name = labelOf(things[0]);
  return tn("It holds “{name}”.", "It holds {count} things, the latest “{name}”.", things.length, {
    name,
  });
}

/** Open the desk that a private link names. */
export async function arriveAt(typedKey: string) {
  const key = typedKey.toLowerCase().replace(/[^a-z0-9]/g, "");
  const title = t("Open this desk");
  try {
    const found = await listOf(key || "none");
    const go = () => {
      linkKept.value = found.id;
      return goToDesk(key);
    };
    if ([deskKey() ?? "", ...otherKeys()].map(deskIdOf).includes(found.id)) return await go();
    // Else whoever sent a link could have a teacher work at their desk unawares.
    const warning = t(
      "Open it only if the link is your own: whoever else has it can see and change all that you do here.",
    );
    confirm(title, [contentsOf(found), warning].join(" "), go);
  } catch (error) {
    openDialog(t("That desk did not open"), () => <p>{explain(error)}</p>);
  }
}
