/** Which instruments are out on this screen. Others in the room choose their own. */
import { Emitter } from "../core/emitter.js";

/** @typedef {import("../lesson/current.js").Lesson} Lesson */
/** @typedef {import("../lesson/current.js").Graph} Graph */

/**
 * What each part of measuring is given.
 * @typedef {object} Bench
 * @property {import("../screen/app.js").App} app
 * @property {Setup} setup
 * @property {import("./data/readouts.js").Readouts} readouts
 * @property {import("./data/channels.js").Catalog} catalog
 */

export const ARROWS = {
  velocity: "Velocity",
  acceleration: "Acceleration",
  momentum: "Momentum",
  forces: "Forces",
};
export const MARKS = {
  trails: "Trails",
  strobe: "Strobe marks",
  ruler: "Ruler",
  protractor: "Protractor",
  center_of_mass: "Centre of mass",
};
export const CHARTS = { energy: "Energy bars", histogram: "Histogram" };

/** One question to the server takes 32 channels: these graphs, or three for each marked body. */
export const MAX_GRAPHS = 4;
export const MAX_LINES = 7;
export const MAX_MARKED = 10;

const STROBE_INTERVAL = 0.2;

/** The menu switches a lesson's other overlays and panels. @param {string} name */
const isInstrument = (name) => name in ARROWS || name in MARKS || name in CHARTS;

/** What a lesson has the page open with. @param {Lesson} lesson */
export function instrumentsOf({ overlays = [], panels = [], graphs = [], focus = [], ...rest }) {
  const shown = [...overlays, ...panels].filter(isInstrument);
  return { shown, graphs, focus, strobeInterval: rest.strobe_interval ?? STROBE_INTERVAL };
}

/** Emits "change", and "lesson" just before it when a lesson has replaced everything. */
export class Setup extends Emitter {
  /** @type {Graph[]} */
  graphs = [];
  /** Seconds between strobe marks. */
  strobeInterval = STROBE_INTERVAL;
  /** A factor on the length of every arrow. */
  arrowSize = 1;
  /** The bodies that get arrows and trails. @type {string[]} */
  marked = [];
  /** Whether the lesson or the user picked them. */
  picked = false;
  /** @type {Set<string>} */
  #shown = new Set();
  /** @type {string[]} */
  #focus = [];
  #app;

  /** @param {import("../screen/app.js").App} app */
  constructor(app) {
    super();
    this.#app = app;
    app.selection.on("change", () => this.#mark());
    app.room.on("bodies", () => this.#mark());
  }

  /** @param {string} name a key of ARROWS, MARKS or CHARTS */
  shows(name) {
    return this.#shown.has(name);
  }

  /** @param {string} name @param {boolean} shown */
  show(name, shown) {
    if (shown) this.#shown.add(name);
    else this.#shown.delete(name);
    this.emit("change");
  }

  /** @param {Partial<Pick<Setup, "graphs" | "strobeInterval" | "arrowSize">>} fields */
  update(fields) {
    Object.assign(this, fields);
    this.emit("change");
  }

  /** @param {Lesson} lesson */
  open(lesson) {
    const { shown, graphs, focus, strobeInterval } = instrumentsOf(lesson);
    this.#shown = new Set(shown);
    this.#focus = focus;
    this.graphs = graphs;
    this.strobeInterval = strobeInterval;
    this.arrowSize = 1;
    this.#mark();
    this.emit("lesson");
    this.emit("change");
  }

  /** The fields of a lesson that opens like this. */
  toLesson() {
    const { menu } = this.#app;
    /** @param {object} instruments */
    const shown = (instruments) => Object.keys(instruments).filter((name) => this.shows(name));
    return {
      overlays: [...menu.switchedOn("overlays"), ...shown({ ...ARROWS, ...MARKS })],
      panels: [...menu.switchedOn("panels"), ...shown(CHARTS)],
      graphs: this.graphs,
      focus: this.picked ? this.marked : [],
      strobe_interval: this.strobeInterval,
    };
  }

  #mark() {
    const { room, selection } = this.#app;
    const isFree = (/** @type {string} */ id) => room.bodies.get(id)?.fixed === false;
    const chosen = [...new Set([...this.#focus, ...selection.bodies])].filter(isFree);
    const picked = chosen.length > 0;
    const marked = picked ? chosen.slice(-MAX_MARKED) : [];
    for (const id of picked ? [] : room.bodies.keys()) {
      if (isFree(id) && marked.push(id) === MAX_MARKED) break;
    }
    if (picked === this.picked && String(marked) === String(this.marked)) return;
    this.marked = marked;
    this.picked = picked;
    this.emit("change");
  }
}
