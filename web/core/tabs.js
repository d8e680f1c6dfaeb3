/** Several pages in one place, under a row of buttons. */
import { h } from "./dom.js";
import { segmented } from "./widgets.js";

/** @param {string} label @param {Record<string, HTMLElement>} pages by name; the first is open */
export function tabs(label, pages) {
  const names = Object.keys(pages);
  const row = segmented({ label, options: names.map((name) => [name, name]), onChange: choose });

  /** @param {string} chosen */
  function choose(chosen) {
    row.set(chosen);
    for (const name of names) pages[name].hidden = name !== chosen;
  }

  choose(names[0]);
  return { element: h("div", { class: "stack" }, row.element, Object.values(pages)), choose };
}
