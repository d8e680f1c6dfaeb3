/** The page's keys, and the dialog that lists them. */
import { ARROW_KEYS } from "../core/arrow-keys.js";
import { h, isTyping } from "../core/dom.js";
import { dialog } from "../core/widgets.js";

/**
 * @typedef {object} Shortcut
 * @property {string} key as `event.key`, or "arrows"; after "mod+" (Ctrl or ⌘) and "shift+"
 * @property {string} [label] without one it is a second key for something, and is not listed
 * @property {(event: KeyboardEvent) => void} run
 * @property {() => boolean} [available] whether this person has it at all
 * @property {() => boolean} [applies] whether it has something to act on now
 */

const PRESSED_BY_SPACE = "button, summary, [type=checkbox]";
const MODIFIER = /Mac|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", mod: MODIFIER, arrows: "← ↑ → ↓" };

/** Listed here, and handled where the focus is. */
const OTHER_KEYS = [
  { key: "Enter", label: "On the scene: show a pointer, press, let go" },
  { key: "Escape", label: "From a panel: back to the scene" },
];

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = event.key in ARROW_KEYS ? "arrows" : event.key.toLowerCase();
  // Shift is part of a sign such as ? or +, and AltGr, which reports Ctrl too, of [ and ].
  const isSign = /^[^a-z]$/.test(key);
  if (event.altKey && !isSign) return "";
  const mod = (event.ctrlKey && !event.altKey) || event.metaKey;
  return `${mod ? "mod+" : ""}${event.shiftKey && !isSign ? "shift+" : ""}${key}`;
}

export class Shortcuts {
  /** Of two with one key, the later has the first say. @type {Shortcut[]} */
  #all = [];
  #list = h("div", { class: "shortcut-list" });
  #dialog = dialog({ title: "Keyboard", wide: true }, this.#list);

  /** Whether the focus is where a click left it, and not where keys took it. */
  #clicked = false;

  constructor() {
    addEventListener("pointerdown", () => {
      this.#clicked = true;
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Tab" || event.key === "Enter") this.#clicked = false;
      if (event.defaultPrevented || !event.key || isTyping(event)) return;
      const target = event.target instanceof HTMLElement ? event.target : document.body;
      // After a click on Reset, Space means play, and not Reset again.
      const pressesControl =
        event.key === " " && !this.#clicked && target.matches(PRESSED_BY_SPACE);
      const slides = event.key in ARROW_KEYS && target.closest(".panel, .menu, [type=range]");
      if (pressesControl || slides) return;
      const name = nameOf(event);
      const shortcut = this.#usable()
        .reverse()
        .find(({ key, applies }) => key.toLowerCase() === name && (applies?.() ?? true));
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run(event);
    });
  }

  /** @param {Shortcut} shortcut */
  add(shortcut) {
    this.#all.push(shortcut);
  }

  showHelp() {
    const rows = [...OTHER_KEYS, ...this.#usable()].flatMap(({ key, label }) => {
      const keys = key
        .split(/\+(?=.)/)
        .map((part) => KEY_NAMES[part] ?? part[0].toUpperCase() + part.slice(1));
      return label ? h("div", null, label, h("span", null, h("kbd", null, keys.join(" + ")))) : [];
    });
    this.#list.replaceChildren(...rows);
    this.#dialog.showModal();
  }

  #usable() {
    return this.#all.filter(({ available }) => available?.() ?? true);
  }
}
