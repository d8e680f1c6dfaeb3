/** Covers the page while the room turns this device away, and says why. */
import { isFramed } from "../core/address.js";
import { button, h, setText } from "../core/dom.js";

const BY_ITSELF = "Keep this page open: it joins by itself when it may.";

/** A headline and advice for each refusal. @type {Record<string, [string, string]>} */
const REFUSALS = {
  locked: ["This room is locked", `Ask your teacher to unlock it. ${BY_ITSELF}`],
  removed: ["Your teacher took you out of this room", `They can let you back. ${BY_ITSELF}`],
  replaced: ["This room is open in another tab", "You can be in it in one place at a time."],
  not_found: ["This room has closed", "Ask your teacher for a new code."],
};

/** @param {import("../core/connection.js").Connection} connection */
export function gate(connection) {
  const headline = h("h2", { id: "gate-headline" });
  const advice = h("p", { id: "gate-advice" });
  const resume = button({
    label: "Use it here",
    kind: "primary",
    onClick: () => connection.open(),
  });
  // The home page refuses to be framed.
  const leave = h("a", { href: "/", target: isFramed && "_blank" }, "Join another room");
  const cover = h(
    "dialog",
    {
      class: "dialog gate",
      role: "alertdialog",
      closedby: "none",
      "aria-labelledby": headline.id,
      "aria-describedby": advice.id,
      oncancel: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h("div", { class: "stack" }, h("span", { class: "brand" }, "Gustlab"), headline, advice),
    h("div", { class: "row spread" }, resume, leave),
  );
  document.body.append(cover);

  connection.on("status", () => {
    const { refusal } = connection;
    if (!refusal) return cover.close();
    const [title, text] = REFUSALS[refusal.code] ?? ["You cannot join just now", refusal.message];
    setText(headline, title);
    setText(advice, text);
    resume.hidden = refusal.code !== "replaced";
    if (!cover.open) cover.showModal();
  });
}
