/** What outlasts the lesson: a permanent link for homework, and an iframe for slides or a site. */

import { useId, useState } from "preact/hooks";
import { isFramed } from "../../core/address.ts";
import { api, credentials, roomScene } from "../../core/api.ts";
import { atDesk, deskKey, withKey } from "../../core/desk-key.ts";
import { explain } from "../../core/refusal.ts";
import { ofLesson, t } from "../../core/text.ts";
import { cutToFit, LONGEST_NAME, labelOf } from "../../desk/things.ts";
import type { DeskThing } from "../../generated/protocol.ts";
import { leftOut, momentName, SET_UP, sceneName, THIS_MOMENT } from "../../room/saving.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choices.tsx";
import { BRAND } from "../../ui/page.tsx";
import { Problem } from "../../ui/parts.tsx";
import { NotFromHome } from "./addresses.tsx";
import type { Sharing } from "./dialog.tsx";
import { EmbedCode, SceneLink, useAddressesOf, WHAT_A_LINK_GIVES } from "./hand-out.tsx";

export function PermanentLink({ session, addresses }: Sharing) {
  const [saved, setSaved] = useState<DeskThing | null>(null);
  return (
    <div class="stack lasting">
      <p>{WHAT_A_LINK_GIVES}</p>
      <SceneSaver session={session} saved={saved} onSaved={setSaved} />
      {saved && <SavedLink scene={saved} />}
      <NotFromHome addresses={addresses} />
    </div>
  );
}

const SavedLink = ({ scene }: { scene: DeskThing }) => (
  <SceneLink addresses={useAddressesOf(scene)} />
);

export function Embedding({ session, addresses }: Sharing) {
  const [live, setLive] = useState(true);
  const [saved, setSaved] = useState<DeskThing | null>(null);
  const { connection, room } = session;
  return (
    <div class="stack lasting">
      <p>{t("Paste this into a web page, a learning platform or slides that take HTML.")}</p>
      <Segmented
        label={t("What to embed")}
        options={[
          [true, t("This live room")],
          [false, t("A copy for each visitor")],
        ]}
        value={live}
        onChange={setLive}
      />
      {live ? (
        <EmbedCode
          url={addresses.urlOf(`/r/${connection.code}`)}
          title={ofLesson(room.settings.title) || BRAND}
        />
      ) : (
        <SceneSaver session={session} saved={saved} onSaved={setSaved} />
      )}
      {!live && saved && (
        <EmbedCode url={addresses.urlOf(`/s/${saved.id}`)} title={labelOf(saved)} />
      )}
      {addresses.chosen?.url.startsWith("http:") && (
        <p class="muted">{t("A site on https shows it only if Gustlab is on https too.")}</p>
      )}
      <NotFromHome addresses={addresses} />
    </div>
  );
}

interface SaverProps {
  session: Session;
  saved: DeskThing | null;
  onSaved(saved: DeskThing): void;
}

function SceneSaver({ session, saved, onSaved }: SaverProps) {
  const { room } = session;
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const id = useId();

  async function save(query: string) {
    if (busy) return;
    setBusy(true);
    try {
      const scene = await roomScene(session, query);
      const name = cutToFit(
        typed.trim() || (query === SET_UP ? "" : momentName(room, scene.title)),
      );
      const headers = () => ({ ...credentials(session), ...withKey(deskKey()) });
      onSaved(await atDesk(() => api<DeskThing>("/api/desk/scenes", { scene, name }, headers())));
      setProblem("");
    } catch (error) {
      setProblem(t("Not saved. {reason}", { reason: explain(error) }));
    }
    setBusy(false);
  }

  return (
    <>
      <div class="field">
        <label for={id}>{t("Name")}</label>
        <input
          id={id}
          class="input"
          autocomplete="off"
          maxLength={LONGEST_NAME}
          placeholder={sceneName(room.settings.title)}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && save(SET_UP)}
        />
      </div>
      <div class="row">
        <Button label={t("Save the set-up")} kind="primary" onClick={() => save(SET_UP)} />
        <Button label={t("Save this moment")} onClick={() => save(THIS_MOMENT)} />
        <span class="muted" role="status">
          {saved && !isFramed && t("“{name}” is on your desk.", { name: labelOf(saved) })}
        </span>
        {problem && <Problem text={problem} />}
      </div>
      {leftOut(room) && <p class="notice warn">{leftOut(room)}</p>}
    </>
  );
}
