/** How to join, large enough for the back of a room. */

import { h, setOptions, setText } from "../../core/dom.js";
import { formatCount } from "../../core/numbers.js";
import { follow } from "../../core/session.js";
import { labelled } from "../../core/widgets.js";
import { copyField } from "./copy-field.js";
import { networkHelp } from "./network-help.js";

const ONLY_HERE =
  "Other devices cannot reach this computer: it is on no network, or Gustlab was started with " +
  "--host 127.0.0.1.";

/** @param {import("../../core/session.js").Session} session @param {import("./addresses.js").Addresses} addresses */
export function invitation(session, addresses) {
  const { connection, room } = session;
  const qr = h("img", { class: "qr", alt: "QR code of the link to this room" });
  const site = h("strong", { class: "join-site" });
  const link = copyField("Link to this room");
  const joined = h("p", { class: "joined", role: "status" });
  const warning = h("p", { class: "notice warn" });
  const picker = h("select", { class: "input", onchange: () => addresses.choose(picker.value) });
  const pickerField = labelled("This computer’s address", picker);
  const help = networkHelp(addresses);

  function showAddress() {
    const { chosen, links } = addresses;
    const url = new URL(chosen?.url ?? addresses.urlOf(`/r/${connection.code}`));
    if (chosen) qr.src = chosen.qr;
    qr.classList.toggle("pending", !chosen);
    setText(site, url.host);
    site.style.setProperty("--length", String(url.host.length));
    link.set(url.href);
    setOptions(
      picker,
      links.map(({ url, label }) => [url, `${new URL(url).hostname} (${label})`]),
    );
    picker.value = chosen?.url ?? "";
    showRoom();
  }

  function showRoom() {
    const { pupils = 0, locked, personal } = room.state;
    setText(
      joined,
      pupils > 0 ? `${formatCount(pupils, "pupil")} here` : "Waiting for the first phone…",
    );
    joined.hidden = personal === true;
    pickerField.hidden = !room.isHost || addresses.links.length < 2;
    help.hidden = !room.isHost;
    const warnings = [
      addresses.problem,
      addresses.reach === "local" && ONLY_HERE,
      locked && "The room is locked, so nobody new can join.",
    ];
    setText(warning, warnings.filter(Boolean).join(" "));
    warning.hidden = warning.textContent === "";
  }

  addresses.on("change", showAddress);
  follow(session, showRoom);
  showAddress();
  return h(
    "div",
    { class: "invitation" },
    qr,
    h(
      "div",
      { class: "stack" },
      h("p", { class: "join-step" }, "Scan the code, or go to ", site),
      h(
        "p",
        { class: "join-step" },
        "and type ",
        h("strong", { class: "join-code" }, connection.code),
      ),
      joined,
      warning,
      link.element,
      pickerField,
      help,
    ),
  );
}
