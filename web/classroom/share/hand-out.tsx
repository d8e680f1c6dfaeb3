/** A saved scene's one link, which never holds answers, and the code that embeds a link. */

import { useMemo } from "preact/hooks";
import { api } from "../../core/api.ts";
import { t } from "../../core/text.ts";
import { labelOf } from "../../desk/things.ts";
import type { DeskThing, RoomLinks } from "../../generated/protocol.ts";
import { openDialog } from "../../ui/dialog.tsx";
import { Problem } from "../../ui/parts.tsx";
import { Addresses, NotFromHome } from "./addresses.tsx";
import { CopyField } from "./copy-field.tsx";

export const WHAT_A_LINK_GIVES = t(
  "All who open the link get their own copy of the scene, without your class questions and their answers.",
);

export const useAddressesOf = ({ id }: DeskThing) =>
  useMemo(() => new Addresses(api<RoomLinks>(`/api/scenes/${id}/links`)), [id]);

export function SceneLink({ addresses: { chosen, problem } }: { addresses: Addresses }) {
  if (!chosen) return <Problem text={problem} />;
  return (
    <>
      <CopyField label={t("Permanent link")} text={chosen.url} />
      <img class="qr" src={chosen.qr} alt={t("QR code of the permanent link")} />
    </>
  );
}

/** As wide as its place, so that it fits a phone. Some sites drop `style`, and keep the rest. */
export function EmbedCode({ url, title }: { url: string; title: string }) {
  const name = title.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const style = "max-width:960px;max-height:90vh;border:0";
  const code = `<iframe src="${url}?embed=1" title="${name}" width="100%" height="600" style="${style}" allowfullscreen></iframe>`;
  return <CopyField label={t("Embed code")} text={code} rows={3} />;
}

export function openHandOut(scene: DeskThing) {
  openDialog(t("Hand out “{name}”", { name: labelOf(scene) }), () => <HandOut scene={scene} />);
}

function HandOut({ scene }: { scene: DeskThing }) {
  const addresses = useAddressesOf(scene);
  return (
    <div class="stack lasting">
      <p>{WHAT_A_LINK_GIVES}</p>
      <SceneLink addresses={addresses} />
      {addresses.chosen && (
        <details>
          <summary>{t("Embed it in a page")}</summary>
          <EmbedCode url={addresses.chosen.url} title={labelOf(scene)} />
        </details>
      )}
      <NotFromHome addresses={addresses} />
    </div>
  );
}
