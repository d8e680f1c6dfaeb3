/** Side panels and their tabs in the header. One is open at a time. */
import { button, h, iconButton } from "../core/dom.js";
import { ICONS } from "../core/icons.js";

/**
 * @typedef {object} PanelOptions
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {number} order of its tab
 * @property {HTMLElement} content
 * @property {() => boolean} [available]
 * @property {(open: boolean) => void} [onToggle]
 */

/** @typedef {PanelOptions & {tab: HTMLElement, element: HTMLElement}} Entry */

const WIDE_PAGE = matchMedia("(min-width: 1000px)");

export class Panels {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Entry | null} */
  #open = null;
  #tabs;
  #side;
  #canvas;

  /**
   * @param {HTMLElement} tabs @param {HTMLElement} side
   * @param {HTMLElement} canvas where the focus goes from a panel
   * @param {import("../core/room.js").Room} room
   */
  constructor(tabs, side, canvas, room) {
    this.#tabs = tabs;
    this.#side = side;
    this.#canvas = canvas;
    side.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      canvas.focus();
    });
    room.on("state", () => this.refresh());
    room.on("settings", () => this.refresh());
  }

  /** On a narrower page a panel crowds out the scene, so it waits to be asked for. */
  get haveRoom() {
    return WIDE_PAGE.matches;
  }

  /** @param {PanelOptions} options */
  add(options) {
    const { id, label, icon, content } = options;
    const tab = button({
      label,
      icon,
      title: label,
      kind: "quiet",
      onClick: ({ detail }) => {
        this.#show(this.#open === entry ? null : entry);
        // From the keyboard, the panel is many tab stops away.
        if (detail === 0 && this.#open) body.focus();
      },
    });
    tab.lastElementChild?.classList.add("wide-only");
    tab.setAttribute("aria-controls", `panel-${id}`);
    tab.setAttribute("aria-expanded", "false");

    const close = iconButton(`Close ${label}`, ICONS.close, () => {
      this.#show(null);
      tab.focus();
    });
    const body = h("div", { class: "panel-body", tabindex: 0 }, content);
    const element = h(
      "section",
      { class: "panel card", id: `panel-${id}`, "aria-label": label, hidden: true },
      h("div", { class: "panel-head" }, h("h2", null, label), close),
      body,
    );

    /** @type {Entry} */
    const entry = { ...options, tab, element };
    this.#entries = [...this.#entries, entry].sort((a, b) => a.order - b.order);
    this.#tabs.append(...this.#entries.map((each) => each.tab));
    this.#side.append(element);
    this.refresh();
    return {
      open: () => this.#show(entry),
      /** For a shortcut: open it and go there, or leave and close it. */
      toggleByKey: () => {
        this.#show(this.#open === entry ? null : entry);
        (this.#open ? body : this.#canvas).focus();
      },
      get isOpen() {
        return !element.hidden;
      },
    };
  }

  /** Close the open panel if, on a small page, it has taken the place of this. @param {HTMLElement} element */
  uncover(element) {
    if (element.hidden || element.offsetParent !== null) return;
    const tab = this.#side.contains(document.activeElement) && this.#open?.tab;
    this.#show(null);
    if (tab) tab.focus();
  }

  refresh() {
    for (const { tab, available } of this.#entries) tab.hidden = !(available?.() ?? true);
    if (this.#open?.tab.hidden) this.#show(null);
  }

  /** @param {Entry | null} entry */
  #show(entry) {
    const before = this.#open;
    if (entry === before) return;
    this.#open = entry;
    for (const each of [before, entry]) {
      if (!each) continue;
      each.element.hidden = each !== entry;
      each.tab.setAttribute("aria-expanded", String(each === entry));
      each.onToggle?.(each === entry);
    }
  }
}
