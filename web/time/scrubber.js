/** The slider that moves through the recent past. */
import { h } from "../core/dom.js";
import { clamp } from "../core/numbers.js";
import { formatTick, TICKS_PER_SECOND } from "../core/ticks.js";
import { toastError } from "../core/toast.js";

/** @type {Record<string, number>} */
const PAGE_KEYS = { PageUp: TICKS_PER_SECOND, PageDown: -TICKS_PER_SECOND };

export class Scrubber {
  element = h("input", { type: "range", class: "scrubber", "aria-label": "Time", max: 0 });
  #connection;
  /** Where the user last asked to be, until the server has been asked. @type {number | null} */
  #wanted = null;
  #seeking = false;
  #held = false;

  /** @param {import("../core/connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const { element } = this;
    element.addEventListener("input", () => this.#seek(element.valueAsNumber));
    element.addEventListener("keydown", (event) => {
      if (!(event.key in PAGE_KEYS)) return;
      event.preventDefault();
      this.nudge(PAGE_KEYS[event.key]);
    });
    element.addEventListener("pointerdown", () => {
      this.#held = true;
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        this.#held = false;
      });
    }
  }

  /**
   * Follow the run, unless the user is moving the slider.
   * @param {number} tick
   * @param {number[]} history the first and last tick that can be reached
   */
  show(tick, [first, last]) {
    if (this.#held || this.#seeking) return;
    this.element.min = String(first);
    this.element.max = String(last);
    this.element.disabled = first === last;
    this.#place(tick);
  }

  /** @param {number} ticks */
  nudge(ticks) {
    const { valueAsNumber, min, max } = this.element;
    this.#seek(clamp(valueAsNumber + ticks, Number(min), Number(max)));
  }

  /** @param {number} tick */
  #place(tick) {
    this.element.value = String(tick);
    this.element.setAttribute("aria-valuetext", formatTick(tick));
  }

  /** A seek may replay seconds of the run, so only the newest wish waits its turn. @param {number} tick */
  async #seek(tick) {
    this.#place(tick);
    this.#wanted = tick;
    if (this.#seeking) return;
    this.#seeking = true;
    try {
      while (this.#wanted !== null) {
        const message = { type: "seek", tick: this.#wanted };
        this.#wanted = null;
        await this.#connection.request(message);
      }
    } catch (error) {
      toastError(error);
    } finally {
      this.#seeking = false;
    }
  }
}
