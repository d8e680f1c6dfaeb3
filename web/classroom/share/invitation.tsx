/** How to join, large enough for the back of a room. */

import { t, tn, translated } from "../../core/text.ts";
import { SelectField } from "../../ui/choices.tsx";
import { CopyField } from "./copy-field.tsx";
import type { Sharing } from "./dialog.tsx";

export function Invitation({ session: { connection, room }, addresses }: Sharing) {
  const { chosen, links, reach } = addresses;
  const { pupils, locked, personal } = room.state;
  const url = new URL(chosen?.url ?? addresses.urlOf(`/r/${connection.code}`));
  const warnings = [
    addresses.problem,
    reach === "local" &&
      t(
        "Other devices cannot reach this computer: it is on no network, or Gustlab was started with --host 127.0.0.1.",
      ),
    locked && t("The room is locked, so nobody new can join."),
    personal && t("This is a personal room: it takes four devices, and not a class."),
  ].filter(Boolean);
  return (
    <div class="invitation">
      <img
        class={chosen ? "qr" : "qr pending"}
        src={chosen?.qr}
        alt={t("QR code of the link to this room")}
      />
      <div class="stack">
        <p class="join-step">
          {t("Scan the code, or go to")}
          <strong class="join-site" style={{ "--length": url.host.length }}>
            {url.host}
          </strong>
        </p>
        <p class="join-step">
          {t("and type")}
          <strong class="join-code">{connection.code}</strong>
        </p>
        {!personal && (
          <p class="joined" role="status">
            {pupils > 0
              ? tn("{count} pupil here", "{count} pupils here", pupils)
              : t("Waiting for the first phone…")}
          </p>
        )}
        {warnings.length > 0 && <p class="notice warn">{warnings.join(" ")}</p>}
        <CopyField label={t("Link to this room")} text={url.href} />
        {reach !== "local" && chosen && !chosen.from_home && (
          <p class="muted">{t("It works on this network, and not from home.")}</p>
        )}
        {room.isHost && links.length > 1 && (
          <SelectField
            label={t("This computer’s address")}
            stacked
            options={links.map(({ url, label }) => [
              url,
              `${new URL(url).hostname} (${translated(label) ?? label})`,
            ])}
            value={chosen?.url}
            onChange={(picked) => addresses.choose(picked)}
          />
        )}
        {room.isHost && <NetworkHelp url={url} hosted={reach === "public"} />}
      </div>
    </div>
  );
}

/** What to check when no phone gets through, most likely first. */
function NetworkHelp({ url: { hostname: site, port }, hosted }: { url: URL; hosted: boolean }) {
  const checks = hosted
    ? [
        [t("Online?"), t("Open any other site on the phone. The Wi-Fi may want a sign-in first.")],
        [
          t("Blocked?"),
          t("Ask your IT staff to let {site} through the web filter, websockets included.", {
            site,
          }),
        ],
        [
          t("Inside only?"),
          t("A school’s own server may be out of reach of mobile data and guest Wi-Fi."),
        ],
      ]
    : [
        [
          t("Same Wi-Fi?"),
          t("Phones must be on this computer’s network, not on mobile data or a guest one."),
        ],
        [
          t("Right address?"),
          t("Turn off any VPN. If there is a list of addresses above, try each."),
        ],
        [
          t("Firewall?"),
          t("Let Python accept incoming connections, or open port {port}.", { port: port || 80 }),
        ],
        [
          t("Still nothing?"),
          t(
            "Many school networks keep devices apart. Put this computer and the phones on a hotspot, or ask your IT staff to host Gustlab for the school.",
          ),
        ],
      ];
  return (
    <details class="network-help">
      <summary>{t("No phone gets through?")}</summary>
      <ol>
        {checks.map(([question, advice]) => (
          <li key={question}>
            <strong>{question}</strong> {advice}
          </li>
        ))}
      </ol>
    </details>
  );
}
