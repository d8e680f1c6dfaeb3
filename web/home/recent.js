/** The rooms and permanent links made in this browser. */
import { button, h, iconButton } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { forget, remembered } from "../core/remembered.js";

const SHOWN_AT_FIRST = 4;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} section */
export function showRecent(section) {
  const list = h("ul", { class: "recent" });
  const more = button({
    label: "Show all",
    kind: "small",
    onClick() {
      limit = Infinity;
      show(SHOWN_AT_FIRST);
    },
  });
  let limit = SHOWN_AT_FIRST;

  /** @param {number} [focused] the entry that takes the focus from a button that has gone */
  function show(focused) {
    const entries = remembered();
    section.hidden = entries.length === 0;
    more.hidden = entries.length <= limit;
    list.replaceChildren(...entries.slice(0, limit).map(row));
    if (focused === undefined) return;
    (list.children[focused] ?? list.lastElementChild)?.querySelector("a")?.focus();
  }

  /** @param {import("../core/remembered.js").Entry} entry @param {number} index */
  function row({ path, title, time }, index) {
    const [, kind, code] = path.split("/");
    const name = kind === "r" ? code : "Saved scene";
    const onClick = () => {
      forget(path);
      show(index);
    };
    const label = `Take ${title} (${name}) off this list`;
    return h(
      "li",
      null,
      h(
        "a",
        { href: path },
        h("strong", null, title),
        h("span", { class: "muted" }, `${name} · ${WHEN.format(time)}`),
      ),
      iconButton(label, ICONS.close, onClick),
    );
  }

  section.append(list, more);
  addEventListener("pageshow", () => show());
  show();
}
