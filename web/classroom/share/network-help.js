/** What to check when no phone gets through, most likely first. */
import { h } from "../../core/dom.js";

/** @param {string} port */
const laptopChecks = (port) => [
  ["Same Wi-Fi?", "Phones must be on this computer’s network, not on mobile data or a guest one."],
  ["Right address?", "Turn off any VPN. If there is a list of addresses above, try each."],
  ["Firewall?", `Let Python accept incoming connections, or open port ${port}.`],
  [
    "Still nothing?",
    "Many school networks keep devices apart. Put this computer and the phones on a hotspot, " +
      "or ask your IT staff to host Gustlab for the school.",
  ],
];

/** @param {string} site */
const hostedChecks = (site) => [
  ["Online?", "Open any other site on the phone. The Wi-Fi may want a sign-in first."],
  ["Blocked?", `Ask your IT staff to let ${site} through the web filter, websockets included.`],
  ["Inside only?", "A school’s own server may be out of reach of mobile data and guest Wi-Fi."],
];

/** @param {import("./addresses.js").Addresses} addresses */
export function networkHelp(addresses) {
  const list = h("ol");
  addresses.on("change", () => {
    const { hostname, port } = new URL(addresses.urlOf("/"));
    const checks =
      addresses.reach === "public" ? hostedChecks(hostname) : laptopChecks(port || "80");
    list.replaceChildren(
      ...checks.map(([question, advice]) =>
        h("li", null, h("strong", null, question), ` ${advice}`),
      ),
    );
  });
  return h(
    "details",
    { class: "network-help" },
    h("summary", null, "No phone gets through?"),
    list,
  );
}
