/** Which instruments are out on this screen. Others in the room choose their own. */

import { computed } from "@preact/signals";
import { observable } from "../core/observable.ts";
import { t } from "../core/text.ts";
import type { Graph, Lesson } from "../generated/protocol.ts";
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

/** In seconds of watching, as in a lesson. */
const STROBE_INTERVAL = 0.2;

/** What a lesson has the page open with. The menu switches its other overlays and panels. */
function instrumentsOf({
  overlays = [],
  panels = [],
  graphs = [],
  focus = [],
  strobe_interval,
}: Partial<Lesson>) {
  const shown = [...overlays, ...panels].filter(
    (name) => name in { ...ARROWS, ...MARKS, ...CHARTS },
  );
  return { shown, graphs, focus, strobeInterval: strobe_interval ?? STROBE_INTERVAL };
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
  #app: App;
  /** As text, so that followers hear only of a real change. */
  #marks = computed(() => JSON.stringify(this.#mark()));
  #marked = computed((): { ids: string[]; picked: boolean } => JSON.parse(this.#marks.value));

  constructor(app: App) {
    this.#app = app;
    app.onLesson(instrumentsOf, (lesson) => {
      Object.assign(this, instrumentsOf(lesson), { arrowSize: 1, lessons: this.lessons + 1 });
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

  /** The fields of a lesson that opens like this. */
  toLesson() {
    const { menu } = this.#app;
    const shown = (instruments: object) =>
      Object.keys(instruments).filter((name) => this.shows(name));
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
    const isFree = (id: string) => room.bodies.get(id)?.fixed === false;
    const chosen = [...new Set([...this.focus, ...selection.bodies])].filter(isFree);
    const picked = chosen.length > 0;
    const ids = picked
      ? chosen.slice(-MAX_MARKED)
      : [...room.bodies.keys()].filter(isFree).slice(0, MAX_MARKED);
    return { ids, picked };
  }
}
