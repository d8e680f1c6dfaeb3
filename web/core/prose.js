/** Running text that may hold quantities. */
import { h } from "./dom.js";

/** A number with its unit, such as "20 N/m". Long runs are left free to wrap. */
const QUANTITY = /(\d[\d.,]{0,12} (?:kg|[mNsJ])\b[/·a-z²³]{0,6})/;

/** No line breaks inside a quantity. @param {string} text */
export function prose(text) {
  const parts = text.split(QUANTITY);
  return h(
    "span",
    null,
    parts.map((part, index) => (index % 2 ? h("span", { class: "unbroken" }, part) : part)),
  );
}
