/** Text to take away, with a Copy button that also works on plain http. */
import { button, h, setText } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";

/** @param {string} label @param {number} [rows] */
export function copyField(label, rows = 1) {
  const props = { class: "input", readonly: true, "aria-label": label };
  const input = rows > 1 ? h("textarea", { ...props, rows }) : h("input", props);
  const outcome = h("span", { class: "muted", role: "status" });

  async function copy() {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      setText(outcome, "Copied");
    } catch {
      // Insecure pages and most iframes have no clipboard API.
      setText(outcome, document.execCommand("copy") ? "Copied" : "Selected: now copy it yourself");
    }
  }

  const copyButton = button({ label: "Copy", icon: ICONS.copy, onClick: copy });
  copyButton.setAttribute("aria-label", `Copy: ${label}`);
  input.addEventListener("focus", () => input.select());
  return {
    element: h("div", { class: "copy-field" }, input, copyButton, outcome),
    /** @param {string} text */
    set(text) {
      if (input.value === text) return;
      input.value = text;
      setText(outcome, "");
    },
  };
}
