/** Short messages that leave by themselves. */
import { h } from "./dom.js";

const MOST_AT_ONCE = 3;
const shelf = document.body.appendChild(
  h("div", { class: "toasts", popover: "manual", "aria-live": "polite" }),
);

/** @param {string} text @param {"info" | "error"} [kind] */
export function toast(text, kind = "info") {
  for (const shown of [...shelf.children]) if (shown.textContent === text) shown.remove();
  if (shelf.children.length >= MOST_AT_ONCE) shelf.firstElementChild?.remove();
  const element = shelf.appendChild(h("p", { class: `toast ${kind}` }, text));
  // Showing it again lifts it over any dialog that opened since.
  shelf.togglePopover?.(false);
  shelf.togglePopover?.(true);
  const readingTime = 2500 + 60 * text.length;
  setTimeout(() => element.remove(), readingTime);
}

/** @param {{message: string}} error */
export const toastError = ({ message }) => toast(message, "error");
