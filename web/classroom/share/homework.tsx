/** An assignment's one link, and making it from a room. */

import { useMemo, useState } from "preact/hooks";
import { credentials, roomScene } from "../../core/api.ts";
import { deskApi } from "../../core/desk-key.ts";
import { ofLesson, t } from "../../core/text.ts";
import { openSetting } from "../../desk/terms.tsx";
import { teacherPath } from "../../desk/things.ts";
import type { RoomLinks } from "../../generated/protocol.ts";
import { SET_UP } from "../../room/saving.ts";
import type { Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { Problem } from "../../ui/parts.tsx";
import { Addresses, NotFromHome } from "./addresses.tsx";
import { CopyField } from "./copy-field.tsx";

export function PupilsLink({ id }: { id: string }) {
  const addresses = useMemo(
    () => new Addresses(deskApi<RoomLinks>(`/api/desk/assignments/${id}/links`)),
    [id],
  );
  const { chosen, problem } = addresses;
  if (!chosen) return <Problem text={problem} />;
  return (
    <>
      <CopyField label={t("Link for pupils")} text={chosen.url} />
      <details>
        <summary>{t("Show its QR code")}</summary>
        <img class="qr" src={chosen.qr} alt={t("QR code of the link for pupils")} />
      </details>
      <NotFromHome addresses={addresses} />
    </>
  );
}

export function HomeworkFromRoom({ session }: { session: Session }) {
  const [id, setId] = useState("");
  const source = () => ({
    title: ofLesson(session.room.settings.title),
    load: () => roomScene(session, SET_UP),
    headers: credentials(session),
  });
  return (
    <div class="stack lasting">
      <p>
        {t(
          "Pupils predict, run the experiment, fill a table and write it up, each under their name. Their work gathers on your desk.",
        )}
      </p>
      {id && <PupilsLink id={id} />}
      <div class="row">
        <Button
          label={t("Set as homework")}
          kind={id ? "" : "primary"}
          onClick={() => openSetting(source(), setId)}
        />
        {id && (
          <a href={teacherPath(id)} target="_blank" rel="noopener">
            {t("See who has done what")}
          </a>
        )}
      </div>
    </div>
  );
}
