/** The "More" menu: actions that are needed now and then, and switches for what the scene shows. */
import { button, h } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { switchField } from "../core/widgets.js";

/**
 * @typedef {object} Switch
 * @property {"overlays" | "panels"} list the field of a lesson that can turn it on
 * @property {string} name in that list
 * @property {(shown: boolean) => void} onChange
 * @property {HTMLInputElement} input
 */

/** @param {Switch} entry @param {boolean} shown */
function flip({ input, onChange }, shown) {
  input.checked = shown;
  onChange(shown);
}

export class Menu {
  #actions = h("div");
  /** @type {Switch[]} */
  #switches = [];
  #switchList = h("section", { class: "section" }, h("h2", { class: "eyebrow" }, "Show"));
  #element = h(
    "div",
    { class: "menu card", id: "menu", hidden: true },
    this.#actions,
    this.#switchList,
  );
  /** @type {Map<HTMLElement, (() => boolean) | undefined>} */
  #availability = new Map();
  #button = button({
    label: "More",
    icon: ICONS.menu,
    iconOnly: true,
    kind: "quiet",
    onClick: () => this.#setOpen(Boolean(this.#element.hidden)),
  });

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#button, this.#element);
    this.#button.setAttribute("aria-controls", "menu");
    this.#setOpen(false);
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, (event) => {
        const path = event.composedPath();
        if (!path.includes(this.#element) && !path.includes(this.#button)) this.#setOpen(false);
      });
    }
    parent.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#element.hidden) return;
      event.preventDefault();
      this.#dismiss();
    });
  }

  /** @param {{label: string, icon: string, onClick: () => void, available?: () => boolean}} item */
  add({ label, icon, onClick, available }) {
    const choose = () => {
      this.#dismiss();
      onClick();
    };
    const element = button({ label, icon, kind: "quiet", onClick: choose });
    this.#availability.set(this.#actions.appendChild(element), available);
  }

  /**
   * @param {Omit<Switch, "input"> & {label: string}} options
   * @returns {(shown: boolean) => void} flips the switch as the user would
   */
  addSwitch({ label, ...options }) {
    const { element, input } = switchField({ label, onChange: options.onChange });
    const entry = { ...options, input };
    this.#switchList.append(element);
    this.#switches.push(entry);
    return (shown) => flip(entry, shown);
  }

  /** Set every switch as a lesson has it. @param {Partial<Record<Switch["list"], string[]>>} lesson */
  setSwitches(lesson) {
    for (const entry of this.#switches)
      flip(entry, lesson[entry.list]?.includes(entry.name) ?? false);
  }

  /** The names for one of a lesson's lists. @param {Switch["list"]} list */
  switchedOn(list) {
    return this.#switches
      .filter((one) => one.list === list && one.input.checked)
      .map(({ name }) => name);
  }

  #dismiss() {
    this.#setOpen(false);
    this.#button.focus();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    if (open)
      for (const [item, available] of this.#availability) item.hidden = !(available?.() ?? true);
    this.#element.hidden = !open;
    this.#button.setAttribute("aria-expanded", String(open));
  }
}
