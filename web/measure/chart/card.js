/** A chart in the dock: its title and buttons, its canvas, and its numbers as text. */
import { h, icon, setText } from "../../core/dom.js";

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * @typedef {object} Entry One line or bar, with either its value or several facts about it.
 * @property {string} name
 * @property {string} color
 * @property {number[]} [dash] a bar has none
 * @property {string} [value]
 * @property {string[][]} [facts] pairs of name and value
 */

/** @typedef {{caption: string, entries: Entry[]}} Legend */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {(paper: import("./frame.js").Paper) => Frame} draw
 * @property {() => Legend} legend
 */

/** @param {Entry} entry */
export function entryText({ name, value, facts = [] }) {
  return `${name}: ${value ?? facts.map((fact) => fact.join(" ")).join(", ")}`;
}

export class Card {
  /** Of the last drawing. @type {Frame | null} */
  frame = null;
  /** @type {(legend: Legend) => void} */
  onUpdate = () => {};
  #chart;
  #caption = h("span", { class: "chart-caption" });
  #entries = h("ul", { class: "chart-entries" });
  /** What the list was built for; the values in it change far more often. */
  #layout = "";
  /** @type {Element[]} */
  #values = [];
  #size = { width: 0, height: 0 };
  #observer;

  /**
   * @param {Chart} chart
   * @param {HTMLElement[]} buttons
   */
  constructor(chart, buttons) {
    this.#chart = chart;
    this.canvas = h("canvas", { role: "img", "aria-label": `${chart.title} chart` });
    this.numbers = h(
      "div",
      {
        class: "chart-numbers",
        role: "group",
        "aria-label": `${chart.title} readout`,
        tabindex: 0,
      },
      this.#caption,
      this.#entries,
    );
    this.element = h(
      "figure",
      { class: "chart", "aria-label": chart.title },
      h("div", { class: "chart-head" }, h("h2", { title: chart.title }, chart.title), buttons),
      h(
        "div",
        { class: "chart-body" },
        h("div", { class: "chart-plot" }, this.canvas),
        this.numbers,
      ),
    );
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#paint();
    });
    this.#observer.observe(this.canvas);
  }

  update() {
    this.#paint();
    const { caption, entries } = this.#chart.legend();
    const layout = JSON.stringify(
      entries.map((e) => [e.name, e.color, e.facts?.map(([fact]) => fact)]),
    );
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#entries.replaceChildren(...entries.map(entryItem));
      this.#values = [...this.#entries.querySelectorAll(".number")];
    }
    setText(this.#caption, caption);
    const texts = entries.flatMap(
      ({ value = "", facts }) => facts?.map(([, text]) => text) ?? value,
    );
    for (const [index, text] of texts.entries()) setText(this.#values[index], text);
    this.onUpdate({ caption, entries });
  }

  remove() {
    this.#observer.disconnect();
    this.element.remove();
  }

  #paint() {
    const { width, height } = this.#size;
    const ctx = this.canvas.getContext("2d");
    if (!ctx || !width || !height) return;
    // Setting the size also clears the canvas.
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    ctx.scale(this.canvas.width / width, this.canvas.height / height);
    this.frame = this.#chart.draw({ ctx, width, height });
  }
}

/** @param {Entry} entry */
function entryItem({ name, color, dash, facts }) {
  const key = icon(dash ? "M0 12h24" : "M5 12h14");
  key.style.setProperty("color", color);
  key.style.setProperty("stroke-dasharray", dash?.join(" ") || "none");
  key.classList.add(dash ? "key-line" : "key-bar");
  const number = () => h("b", { class: "number" });
  return h(
    "li",
    null,
    h(
      "span",
      { class: "chart-entry" },
      key,
      h("span", { title: name }, name),
      " ",
      !facts && number(),
    ),
    facts?.map(([fact]) => h("span", { class: "chart-fact" }, ` ${fact} `, number())),
  );
}
