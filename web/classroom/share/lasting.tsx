/** What outlasts the lesson: a permanent link for homework, and an iframe for slides or a site. */

import { useState } from "preact/hooks";
import { roomScene, saveScene } from "../../core/api.ts";
import { explain } from "../../core/refusal.ts";
import { t } from "../../core/text.ts";
import type { SavedScene, SceneLink } from "../../generated/protocol.ts";
import { remember } from "../../room/remembered.ts";
import { leftOut, momentName, SET_UP, THIS_MOMENT } from "../../room/saving.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choices.tsx";
import { BRAND } from "../../ui/page.tsx";
import { Problem } from "../../ui/parts.tsx";
import type { Addresses } from "./addresses.ts";
import { CopyField } from "./copy-field.tsx";
import type { Sharing } from "./dialog.tsx";

export function PermanentLink({ session, addresses }: Sharing) {
  const [saved, setSaved] = useState<SavedScene | null>(null);
  const linkTo = ({ id }: SceneLink) => addresses.urlOf(`/s/${id}`);
  return (
    <div class="stack lasting">
      <p>{t("For homework or slides. All who open the link get their own copy of the scene.")}</p>
      <SceneSaver session={session} onSaved={setSaved} />
      {saved && <CopyField label={t("Permanent link")} text={linkTo(saved)} />}
      {saved && saved.url === linkTo(saved) && (
        <img class="qr" src={saved.qr} alt={t("QR code of the permanent link")} />
      )}
      {/* Folded away, as this dialog may be on the projector. */}
      {saved?.with_questions && (
        <details>
          <summary>{t("For teachers: with the class questions and their answers")}</summary>
          <CopyField label={t("Link for teachers")} text={linkTo(saved.with_questions)} />
        </details>
      )}
      <LaptopNotice addresses={addresses} />
    </div>
  );
}

export function Embedding({ session, addresses }: Sharing) {
  const [live, setLive] = useState(true);
  const [saved, setSaved] = useState<SavedScene | null>(null);
  const path = live ? `/r/${session.connection.code}` : saved && `/s/${saved.id}`;
  const title = (session.room.settings.title || BRAND).replace(
    /[&<>"]/g,
    (sign) => `&#${sign.charCodeAt(0)};`,
  );
  const code = `<iframe src="${addresses.urlOf(`${path}?embed=1`)}" title="${title}" width="960" height="600" allowfullscreen></iframe>`;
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
      {!live && <SceneSaver session={session} onSaved={setSaved} />}
      {path && <CopyField label={t("Embed code")} text={code} rows={3} />}
      <LaptopNotice addresses={addresses} />
    </div>
  );
}

function SceneSaver({ session, onSaved }: { session: Session; onSaved(saved: SavedScene): void }) {
  const { room } = session;
  const [problem, setProblem] = useState("");

  async function save(query: string) {
    try {
      const scene = await roomScene(session, query);
      const saved = await saveScene(session, scene);
      remember(
        `/s/${(saved.with_questions ?? saved).id}`,
        query === SET_UP ? scene.title : momentName(room, scene.title),
      );
      setProblem("");
      onSaved(saved);
    } catch (error) {
      setProblem(t("Not saved. {reason}", { reason: explain(error) }));
    }
  }

  return (
    <>
      <div class="row">
        <Button label={t("Save the set-up")} kind="primary" onClick={() => save(SET_UP)} />
        <Button label={t("Save this moment")} onClick={() => save(THIS_MOMENT)} />
        {problem && <Problem text={problem} />}
      </div>
      {leftOut(room) && <p class="notice warn">{leftOut(room)}</p>}
    </>
  );
}

function LaptopNotice({ addresses: { reach } }: { addresses: Addresses }) {
  if (reach === null || reach === "public") return null;
  return (
    <p class="notice warn">
      {t(
        "This works only on this network, while Gustlab runs on this computer. For use at home, your school needs a hosted Gustlab.",
      )}
    </p>
  );
}
