/** Which instruments are out on this screen. Others in the room choose their own. */

import { batch, computed } from "@preact/signals";
import type { Point } from "../core/math.ts";
import { observable } from "../core/observable.ts";
import { t } from "../core/text.ts";
import type { Channel, Graph, Lesson, Place } from "../generated/protocol.ts";
import { updateLesson } from "../lesson/current.ts";
import type { App } from "../screen/app.ts";

export const ARROWS = {
  velocity: t("Velocity"),
  acceleration: t("Acceleration"),
  momentum: t("Momentum"),
  forces: t("Forces"),
};
export const MARKS = {
  trails: t("Trails"),
  strobe: t("Strobe marks"),
  ruler: t("Ruler"),
  protractor: t("Protractor"),
  center_of_mass: t("Centre of mass"),
};
export const CHARTS = { energy: t("Energy bars"), histogram: t("Histogram") };

/** One question to the server takes 32 channels: these graphs, or three for each marked body. */
export const MAX_GRAPHS = 4;
export const MAX_LINES = 7;
export const MAX_MARKED = 10;

/** The quantities that depend on where potential energy is zero. */
export const WITH_ZERO = ["potential_energy", "total_energy"];

/** In seconds of watching, as in a lesson. */
const STROBE_INTERVAL = 0.2;

/** What a lesson has the page open with. The menu switches its other overlays and panels. */
function instrumentsOf({
  overlays = [],
  panels = [],
  graphs = [],
  focus = [],
  strobe_interval: strobeInterval = STROBE_INTERVAL,
  arrow_length: arrowSize = 1,
  ruler = null,
  protractor = null,
  selected_range: range = null,
  energy_zero: energyZero = null,
  seen_from: frame = null,
}: Partial<Lesson>) {
  const shown = [...overlays, ...panels].filter(
    (name) => name in { ...ARROWS, ...MARKS, ...CHARTS },
  );
  const places = { ruler, protractor };
  return { shown, graphs, focus, strobeInterval, arrowSize, places, range, energyZero, frame };
}

export class Setup {
  @observable accessor graphs: Graph[] = [];
  /** Seconds of watching between strobe marks. */
  @observable accessor strobeInterval = STROBE_INTERVAL;
  /** A factor on the length of every arrow. */
  @observable accessor arrowSize = 1;
  /** How many times a lesson has replaced everything. */
  @observable accessor lessons = 0;
  @observable accessor shown: string[] = [];
  @observable accessor focus: string[] = [];
  /** Where potential energy is counted from, if not from the origin. */
  @observable accessor energyZero: Point | null = null;
  /** The body, or the centre of mass, that the view and the velocities are taken from. */
  @observable accessor frame: string | null = null;
  /** Where the lesson lays the instruments. */
  places: Record<"ruler" | "protractor", Place[] | null> = { ruler: null, protractor: null };
  /** The range that the lesson selects on the graphs, in seconds. */
  range: [number, number] | null = null;
  #app: App;
  /** The view that this screen has just kept, which it must not then take for another lesson's. */
  #kept = "";
  /** As text, so that followers hear only of a real change. */
  #marks = computed(() => JSON.stringify(this.#mark()));
  #marked = computed((): { ids: string[]; picked: boolean } => JSON.parse(this.#marks.value));

  constructor(app: App) {
    this.#app = app;
    app.onLesson(instrumentsOf, (lesson) => {
      const view = instrumentsOf(lesson);
      if (JSON.stringify(view) === this.#kept) this.places = view.places;
      else batch(() => Object.assign(this, view, { lessons: this.lessons + 1 }));
      this.#kept = "";
    });
  }

  /** The bodies that get arrows and trails. */
  get marked() {
    return this.#marked.value.ids;
  }

  /** Whether the lesson or the user picked them. */
  get picked() {
    return this.#marked.value.picked;
  }

  /** @param name a key of ARROWS, MARKS or CHARTS */
  shows(name: string) {
    return this.shown.includes(name);
  }

  show(name: string, shown: boolean) {
    this.shown = this.shown.filter((other) => other !== name).concat(shown ? name : []);
  }

  /** The channel, with this screen's zero of energy. */
  counted = (channel: Channel): Channel =>
    this.energyZero && WITH_ZERO.includes(channel.quantity)
      ? { ...channel, zero: this.energyZero }
      : channel;

  /**
   * Make the scene open like this, for everyone.
   * @param more what the instruments and the graphs know themselves
   */
  keep(more: Partial<Lesson>) {
    const { menu } = this.#app;
    const shown = (instruments: object) =>
      Object.keys(instruments).filter((name) => this.shows(name));
    const fields = {
      ...more,
      overlays: [...menu.switchedOn("overlays"), ...shown({ ...ARROWS, ...MARKS })],
      panels: [...menu.switchedOn("panels"), ...shown(CHARTS)],
      graphs: this.graphs,
      focus: this.picked ? this.marked : [],
      strobe_interval: this.strobeInterval,
      arrow_length: this.arrowSize,
      energy_zero: this.energyZero,
      seen_from: this.frame,
    } as Partial<Lesson>;
    this.#kept = JSON.stringify(instrumentsOf(fields));
    return updateLesson(this.#app, fields);
  }

  #mark() {
    const { room, selection } = this.#app;
    const isFree = (id: string) => room.bodies.get(id)?.fixed === false;
    const chosen = [...new Set([...this.focus, ...selection.bodies])].filter(isFree);
    const picked = chosen.length > 0;
    const ids = picked
      ? chosen.slice(-MAX_MARKED)
      : [...room.bodies.keys()].filter(isFree).slice(0, MAX_MARKED);
    return { ids, picked };
  }
}
