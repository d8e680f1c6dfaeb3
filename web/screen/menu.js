/** The "More" menu: actions that are needed now and then, and switches for what the scene shows. */
import { button, h } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { switchField } from "../core/widgets.js";

export class Menu {
  #actions = h("div");
  #switches = h("section", { class: "section" }, h("h2", { class: "eyebrow" }, "Show"));
  #element = h(
    "div",
    { class: "menu card", id: "menu", hidden: true },
    this.#actions,
    this.#switches,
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
   * @param {string} label @param {(shown: boolean) => void} onChange
   * @returns {(shown: boolean) => void} flips the switch as the user would
   */
  addSwitch(label, onChange) {
    const field = switchField({ label, onChange });
    this.#switches.append(field.element);
    return (shown) => {
      field.set(shown);
      onChange(shown);
    };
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
