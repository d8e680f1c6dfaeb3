/** What the page knows of its room, kept up to date from the connection's messages. */

import { computed } from "@preact/signals";
import { Emitter } from "../core/emitter.ts";
import { withFigures } from "../core/figures.ts";
import { clamp, type Point } from "../core/math.ts";
import { plainMaths } from "../core/maths.ts";
import { observable } from "../core/observable.ts";
import { worded } from "../core/refusal.ts";
import { scaleOf, TICKS_PER_SECOND } from "../core/scale.ts";
import { ofLesson, ofName, t, translated } from "../core/text.ts";
import type {
  Binding,
  BodiesMessage,
  Failure,
  ForceSpec,
  FrameMessage,
  JointsMessage,
  LabStatus,
  Lesson,
  Parameter,
  Person,
  Rights,
  RoomMessage,
  SceneMessage,
  YouMessage,
} from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { Joint } from "../joints/joint.ts";
import { SHAPES } from "../shapes/index.ts";
import { Body } from "./body.ts";
import type { Connection } from "./connection.ts";
import { decodeFrame, Motion } from "./motion.ts";

const FADE_TICKS = TICKS_PER_SECOND;
/** A frame packs each wind as three digits in this base: the gap between ids, x and y. */
const WIND_BASE = 201;
const WALL_NAMES = new Map([
  ["wall:left", t("the left wall")],
  ["wall:right", t("the right wall")],
  ["wall:top", t("the ceiling")],
  ["wall:bottom", t("the floor")],
]);
/** What is assumed until the server has described the room. */
const NO_SCENE = {
  title: "",
  size: [16, 9],
  gravity: [0, 0],
  scale: { length: 1, time: 1 },
  fit: 1,
  wind: { force: 0 },
  forces: [] as ForceSpec[],
  gates: [] as SceneMessage["gates"],
  scenery: [] as SceneMessage["scenery"],
  parameters: [] as Parameter[],
  bindings: [] as Binding[],
  figures: {},
  problems: [] as Failure[],
  expected: {},
} as SceneMessage;
const NO_STATE = { paused: false, speed: 1, pupils: 0, allow: {} } as RoomMessage;
/** A scene without a lesson shows just its labels. */
const NO_LESSON: Partial<Lesson> = { overlays: ["labels"] };

/** On a team, one's own colour might be the other team's. */
const dressed = <Who extends Person | YouMessage>(who: Who) => ({
  ...who,
  name: ofName(who.name),
  color: who.team_color ?? who.color,
});

export type Right = keyof Rights | "time";

type Description = Partial<Omit<BodiesMessage, "type"> & Omit<JointsMessage, "type">>;

type Kind = { name: string; tools: { id?: string; label?: string }[] };

interface RoomEvents {
  /** A reset, a rewind, a new scene or a reconnection. */
  jump: undefined;
  frame: FrameMessage;
}

export class Room extends Emitter<RoomEvents> {
  /** A new map whenever bodies are added, edited or removed. Their poses change unobserved. */
  @observable accessor bodies: ReadonlyMap<string, Body> = new Map();
  @observable accessor joints: ReadonlyMap<string, Joint> = new Map();
  @observable accessor people: ReadonlyMap<number, Person> = new Map();
  @observable accessor settings = NO_SCENE;
  @observable accessor state = NO_STATE;
  @observable accessor me: YouMessage | null = null;
  /** The newest. Whatever reads it is drawn again with each. */
  @observable accessor frame: FrameMessage | null = null;

  #motion = new Motion();
  #byHandle = new Map<number, Body>();
  /** Held back until their frame, so nothing is drawn half described. */
  #descriptions: Description[] = [];
  #mortals: Body[] = [];
  #lightest = computed(() =>
    [...this.bodies.values()].reduce((least, { fields }) => Math.min(least, fields.mass ?? 1), 1),
  );
  #scale = computed(() => scaleOf(this.settings, this.#lightest.value));
  #wording = computed(() =>
    [...this.bodies.values()]
      .filter(({ fields: { label } }) => label && (/[{$]/.test(label) || ofLesson(label) !== label))
      .map((body) => [body, plainMaths(this.fill(body.fields.label ?? ""))] as const),
  );
  #wordedFor: (readonly [Body, string])[] = [];
  #atStart = computed(() => this.paused && this.frame?.tick === 0);
  #lab = computed(() => JSON.stringify(this.frame?.lab ?? {}));

  constructor(connection: Pick<Connection, "on">) {
    super();
    connection.on("welcome", ({ you }) => {
      this.#descriptions = [{ reset: true, joints: [] }];
      // Another server has another clock.
      this.#motion = new Motion();
      Object.assign(this, { frame: null, me: dressed(you) });
    });
    connection.on("you", (me) => Object.assign(this, { me: dressed(me) }));
    connection.on("room", (state) => {
      const teams = state.teams?.map((team) => ({ ...team, name: ofLesson(team.name) })) ?? null;
      this.state = { ...state, teams };
    });
    connection.on("scene", (settings) => Object.assign(this, { settings }));
    connection.on("people", ({ people }) => {
      this.people = new Map(people.map((person) => [person.id, dressed(person)]));
    });
    connection.on("bodies", (message) => this.#descriptions.push(message));
    connection.on("joints", (message) => this.#descriptions.push(message));
    connection.on("frame", (frame) => this.#takeFrame(frame));
  }

  /** Whether the server has said what the room and its scene are. */
  get described() {
    return this.settings !== NO_SCENE && this.state !== NO_STATE;
  }

  get paused() {
    return this.state.paused;
  }

  /** Whether it stands at time zero. */
  get atStart() {
    return this.#atStart.value;
  }

  get speed() {
    return this.state.speed;
  }

  /** Why the room paused itself or, for its host, why it is not being saved. */
  get trouble() {
    const { fault, fault_cause: cause, storage_error: unsaved } = this.state;
    const text = (cause && worded(cause)) ?? fault ?? (this.isHost ? unsaved : null);
    return text && (translated(text) ?? text);
  }

  get scale() {
    return this.#scale.value;
  }

  /** History and undo; screens only. Following it does not mean following every frame. */
  get lab(): Partial<LabStatus> {
    return JSON.parse(this.#lab.value);
  }

  /** The step being drawn, with a fraction between two. */
  get moment() {
    return this.#motion.tick;
  }

  /** The step being drawn, a little behind the newest frame's. */
  get tick() {
    return Math.round(this.#motion.tick);
  }

  /** Simulated seconds, as drawn. */
  get time() {
    return this.scale.seconds(this.moment);
  }

  /** Everyone's wind controls, added and capped. */
  get wind(): Point {
    return this.frame?.wind ?? [0, 0];
  }

  /** The control of each person who blows; screens only. */
  get winds() {
    const control = (digits: number) => ((Math.floor(digits) % WIND_BASE) - 100) / 100;
    const winds = [];
    let id = 0;
    for (const packed of this.frame?.winds ?? []) {
      id += Math.floor(packed / WIND_BASE ** 2);
      const person = this.people.get(id);
      if (person) winds.push({ ...person, x: control(packed / WIND_BASE), y: control(packed) });
    }
    return winds;
  }

  /** Who holds which body, and where their hand is; screens only. */
  get grabs() {
    const { grabs: packed = [], scale = 1 } = this.frame ?? {};
    const grabs = [];
    for (let i = 0; i < packed.length; i += 4) {
      const person = this.people.get(packed[i]);
      const body = this.#byHandle.get(packed[i + 1]);
      if (person && body) {
        grabs.push({ person, body, x: packed[i + 2] / scale, y: packed[i + 3] / scale });
      }
    }
    return grabs;
  }

  get lesson() {
    return this.settings.lesson ?? NO_LESSON;
  }

  /** That of this device's person. */
  get team() {
    return this.state.teams?.[this.me?.team ?? -1] ?? null;
  }

  get isHost() {
    return this.me?.host === true;
  }

  get isDisplay() {
    return this.me?.display === true;
  }

  get isPupil() {
    return this.me !== null && !this.isHost && !this.isDisplay;
  }

  /** Whether it would have an effect just now: pupils change nothing while the run is rewound. */
  canNow(right: "wind" | "spawn") {
    return this.can(right) && (!this.state.rewound || (this.isHost && right === "spawn"));
  }

  /** The host, unless the scene was handed to pupils: only the teacher is told hidden values. */
  get isTeacher() {
    return this.isHost && !this.settings.sealed;
  }

  /** One of the scene's texts, with the numbers that it asks for. */
  fill(text: string) {
    return withFigures(ofLesson(text), this.settings.figures);
  }

  can(right: Right) {
    return right === "time" ? this.isHost : this.me?.can[right] === true;
  }

  /**
   * Pose the bodies for drawing.
   * @param now as from `performance.now()`
   */
  advance(now: number) {
    this.#motion.advance(now);
    for (const body of this.#mortals) {
      body.opacity = clamp((Number(body.expires) - this.#motion.tick) / FADE_TICKS, 0, 1);
    }
  }

  /** The topmost body at a world point, or else the nearest within `slack` metres. */
  bodyAt(x: number, y: number, slack = 0, accept: (body: Body) => boolean = () => true) {
    let found: Body | null = null;
    let nearest = slack;
    for (const body of this.bodies.values()) {
      const distance = body.distanceTo(x, y);
      // Fixed bodies are drawn under free ones.
      const covered: boolean = distance === nearest && body.fixed && found?.fixed === false;
      if (distance <= nearest && !covered && accept(body)) [found, nearest] = [body, distance];
    }
    return found;
  }

  /** What to call a body, joint or wall: its label, or "Disc 3". */
  nameOf(id: string) {
    const [, kind, number] = /^(\w+)-(\d+)$/.exec(id) ?? [];
    const kinds: Record<string, Kind | undefined> = { ...SHAPES, ...JOINTS, stuck: JOINTS.weld };
    const tools = Object.values(kinds).flatMap((kind) => kind?.tools ?? []);
    const name = kinds[kind]?.name ?? tools.find((tool) => tool.id === kind)?.label;
    const label = WALL_NAMES.get(id) ?? this.bodies.get(id)?.label;
    if (!label && Object.keys(JOINTS).includes(id)) return kinds[id]?.name ?? id;
    // The catalogue has the ready lessons' ids as these words.
    const words = (kind ?? id).replace(/(.)[-_]/g, "$1 ");
    const own = name ?? ofLesson(words.charAt(0).toUpperCase() + words.slice(1));
    return label || (number ? `${own} ${number}` : own);
  }

  /** A label may follow a slider or wait for the typesetter, while its body stays the same. */
  #relabel() {
    this.#wordedFor = this.#wording.value;
    const stale = this.#wordedFor.filter(([body, label]) => body.label !== label);
    for (const [body, label] of stale) body.label = label;
    if (stale.length > 0) this.bodies = new Map(this.bodies);
  }

  #takeFrame(frame: FrameMessage) {
    const previous = this.frame;
    const descriptions = this.#descriptions.splice(0);
    const rest = descriptions.length > 0 ? this.#describe(descriptions) : [];
    if (this.#wording.value !== this.#wordedFor) this.#relabel();
    const jump = frame.cut !== previous?.cut;
    const running = !this.paused;
    this.frame = frame;
    // In slow motion several frames show the same step; easing to each would stutter.
    const repeated = running && !jump && frame.tick === previous?.tick && rest.length === 0;
    if (!repeated || descriptions.length > 0) {
      const keyframe = decodeFrame(frame, rest, this.#byHandle);
      this.#motion.add(keyframe, performance.now(), { running, jump });
    }

    if (jump) this.emit("jump");
    this.emit("frame", frame);
  }

  /** @returns the resting poses */
  #describe(descriptions: Description[]) {
    const bodies = new Map(this.bodies);
    const forget = (handle: number) => {
      const body = this.#byHandle.get(handle);
      this.#byHandle.delete(handle);
      if (body && bodies.get(body.id) === body) bodies.delete(body.id);
    };
    for (const { reset, remove = [], set = [], joints } of descriptions) {
      if (joints) this.joints = new Map((joints as Joint[]).map((joint) => [joint.id, joint]));
      for (const handle of reset ? [...this.#byHandle.keys()] : remove) forget(handle);
      for (const fields of set) {
        if (this.#byHandle.get(fields.n)?.id !== fields.id) forget(fields.n);
        const body = this.#byHandle.get(fields.n) ?? new Body(fields.id, fields);
        body.describe(fields);
        this.#byHandle.set(fields.n, body);
        bodies.set(body.id, body);
      }
    }
    this.bodies = bodies;
    this.#mortals = [...bodies.values()].filter((body) => body.expires !== null);
    return descriptions.flatMap(({ rest = [] }) => rest);
  }
}
