/** What the page knows of its room, kept up to date from the connection's messages. */
import { Body } from "./body.js";
import { Emitter } from "./emitter.js";
import { decodeFrame, Motion } from "./motion.js";
import { clamp } from "./numbers.js";
import { TICKS_PER_SECOND, toSeconds } from "./ticks.js";

const FADE_TICKS = TICKS_PER_SECOND;
/** A frame packs each wind as three digits in this base: the gap between ids, x and y. */
const WIND_BASE = 201;
/** @type {Record<string, string>} */
const WALL_NAMES = {
  "wall:left": "the left wall",
  "wall:right": "the right wall",
  "wall:top": "the ceiling",
  "wall:bottom": "the floor",
};

/** @typedef {import("./body.js").Point} Point */
/** @typedef {import("./connection.js").Message} Message */
/** @typedef {"wind" | "spawn" | "grab" | "edit" | "copy" | "time"} Right */
/** @typedef {{name: string, color: string, direction: -1 | 1, members: number}} Team */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {string} color
 * @property {number | null} team
 * @property {boolean} host
 * @property {boolean} online
 * @property {boolean} away in a private copy
 * @property {boolean} removed
 * @property {number} bodies
 */

/**
 * @typedef {object} Joint
 * @property {string} id
 * @property {"rod" | "rope" | "spring" | "hinge"} type
 * @property {string} a
 * @property {string | null} [b]
 * @property {Point} [anchor_a]
 * @property {Point} [anchor_b]
 * @property {number} length
 */

/**
 * Emits "settings", "lesson" (the first scene, or one with another lesson),
 * "state" (pause, rules, rights or people changed), "bodies" (bodies or joints
 * were added, edited or removed), "jump" (a reset, rewind, new scene or reconnect) and "frame".
 */
export class Room extends Emitter {
  /** @type {Map<string, Body>} */
  bodies = new Map();
  /** @type {Map<string, Joint>} */
  joints = new Map();
  /** @type {Map<number, Person>} */
  people = new Map();
  /** The `scene` message. @type {Record<string, any>} */
  settings = { title: "", size: [16, 9], walls: false, wind: { force: 0 } };
  /** The `room` message. @type {Record<string, any>} */
  state = { paused: false, speed: 1 };
  /** The `you` message. @type {Record<string, any> | null} */
  me = null;
  /** The newest frame. @type {Record<string, any> | null} */
  frame = null;

  #motion = new Motion();
  /** @type {Map<number, Body>} */
  #byHandle = new Map();
  /** Held back until their frame, so nothing is drawn half described. @type {Message[]} */
  #descriptions = [];
  /** @type {Body[]} */
  #mortals = [];

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    super();
    connection.on("welcome", ({ you }) => {
      this.#descriptions = [
        { type: "bodies", reset: true },
        { type: "joints", joints: [] },
      ];
      // Another server has another clock.
      this.#motion = new Motion();
      this.frame = null;
      this.#change("state", { me: you });
    });
    connection.on("you", (me) => this.#change("state", { me }));
    connection.on("room", (state) => this.#change("state", { state }));
    connection.on("scene", (settings) => {
      const lesson = this.settings.type && JSON.stringify(this.settings.lesson ?? null);
      this.#change("settings", { settings });
      if (lesson !== JSON.stringify(settings.lesson ?? null)) this.emit("lesson");
    });
    connection.on("people", (/** @type {{people: Person[]}} */ { people }) => {
      this.#change("state", { people: new Map(people.map((person) => [person.id, person])) });
    });
    connection.on("bodies", (message) => this.#descriptions.push(message));
    connection.on("joints", (message) => this.#descriptions.push(message));
    connection.on("frame", (frame) => this.#takeFrame(frame));
  }

  /** @returns {boolean} */
  get paused() {
    return this.state.paused;
  }

  /** @returns {number} */
  get speed() {
    return this.state.speed;
  }

  /** The step being drawn, a little behind the newest frame's. */
  get tick() {
    return Math.round(this.#motion.tick);
  }

  /** Simulated seconds, as drawn. */
  get time() {
    return toSeconds(this.#motion.tick);
  }

  /** Everyone's wind controls, added and capped. @returns {Point} */
  get wind() {
    return this.frame?.wind ?? [0, 0];
  }

  /** The control of each person who blows; screens only. */
  get winds() {
    const control = (/** @type {number} */ digits) =>
      ((Math.floor(digits) % WIND_BASE) - 100) / 100;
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

  /** A scene without a lesson shows just its labels. @returns {Record<string, any>} */
  get lesson() {
    return this.settings.lesson ?? { overlays: ["labels"] };
  }

  /** That of this device's person. @returns {Team | null} */
  get team() {
    return this.state.teams?.[this.me?.team] ?? null;
  }

  get isHost() {
    return this.me?.host === true;
  }

  /** @param {Right} right */
  can(right) {
    return right === "time" ? this.isHost : this.me?.can[right] === true;
  }

  /** Pose the bodies for drawing. @param {number} now as from `performance.now()` */
  advance(now) {
    this.#motion.advance(now);
    for (const body of this.#mortals) {
      body.opacity = clamp((Number(body.expires) - this.#motion.tick) / FADE_TICKS, 0, 1);
    }
  }

  /**
   * The topmost body at a world point, or else the nearest within `slack` metres.
   * @param {number} x @param {number} y @param {number} [slack]
   * @param {(body: Body) => boolean} [accept]
   */
  bodyAt(x, y, slack = 0, accept = () => true) {
    let found = null;
    let nearest = slack;
    for (const body of this.bodies.values()) {
      const distance = body.distanceTo(x, y);
      // Fixed bodies are drawn under free ones.
      const covered = distance === nearest && body.fixed && found?.fixed === false;
      if (distance <= nearest && !covered && accept(body)) [found, nearest] = [body, distance];
    }
    return found;
  }

  /** A joint's two ends in the world, as drawn. @param {Joint} joint @returns {[Point, Point] | null} */
  endsOf({ a, b, anchor_a, anchor_b }) {
    const endA = this.bodies.get(a)?.toWorld(anchor_a ?? [0, 0]);
    const endB = b ? this.bodies.get(b)?.toWorld(anchor_b ?? [0, 0]) : anchor_b;
    return endA && endB ? [endA, endB] : null;
  }

  /** What to call a body, joint or wall: its label, or "Disc 3". @param {string} id */
  nameOf(id) {
    if (Object.hasOwn(WALL_NAMES, id)) return WALL_NAMES[id];
    const name = id.replace(/(.)[-_]/g, "$1 ");
    return this.bodies.get(id)?.label || name.charAt(0).toUpperCase() + name.slice(1);
  }

  /** @param {string} event @param {Partial<Room>} fields */
  #change(event, fields) {
    Object.assign(this, fields);
    this.emit(event);
  }

  /** @param {Record<string, any>} frame */
  #takeFrame(frame) {
    const previous = this.frame;
    const descriptions = this.#descriptions.splice(0);
    const rest = descriptions.flatMap((message) => this.#describe(message));
    const jump = frame.cut !== previous?.cut;
    const running = !this.paused;
    this.frame = frame;
    // In slow motion several frames show the same step; easing to each would stutter.
    const repeated = running && !jump && frame.tick === previous?.tick && rest.length === 0;
    if (!repeated || descriptions.length > 0) {
      const keyframe = decodeFrame(frame, rest, this.#byHandle);
      this.#motion.add(keyframe, performance.now(), { running, jump });
    }
    if (descriptions.length > 0) {
      this.#mortals = [...this.bodies.values()].filter((body) => Number.isFinite(body.expires));
      this.emit("bodies");
    }
    if (jump) this.emit("jump");
    this.emit("frame", frame);
  }

  /** @param {Message} message `bodies` or `joints` @returns {number[]} its resting poses */
  #describe({ reset = false, remove = [], set = [], rest = [], joints }) {
    if (joints)
      this.joints = new Map(joints.map((/** @type {Joint} */ joint) => [joint.id, joint]));
    for (const handle of reset ? [...this.#byHandle.keys()] : remove) this.#forget(handle);
    for (const fields of set) {
      const known = this.#byHandle.get(fields.n);
      if (known?.id !== fields.id) this.#forget(fields.n);
      const body = this.#byHandle.get(fields.n) ?? new Body(fields.id);
      body.describe(fields);
      this.#byHandle.set(fields.n, body);
      this.bodies.set(body.id, body);
    }
    return rest;
  }

  /** @param {number} handle */
  #forget(handle) {
    const body = this.#byHandle.get(handle);
    this.#byHandle.delete(handle);
    if (body && this.bodies.get(body.id) === body) this.bodies.delete(body.id);
  }
}
