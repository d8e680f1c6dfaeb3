/** What is selected on this screen: some bodies, or one joint. */
import { Emitter } from "../core/emitter.js";

/** Emits "change". */
export class Selection extends Emitter {
  /** @type {string[]} */
  bodies = [];
  /** @type {string | null} */
  joint = null;
  #room;
  /** Just made and selected, but not yet described by the server. @type {Set<string>} */
  #awaited = new Set();

  /** @param {import("../core/room.js").Room} room */
  constructor(room) {
    super();
    this.#room = room;
    room.on("bodies", () => this.#dropRemoved());
  }

  /** The selected bodies that are on the canvas. */
  get present() {
    return this.bodies.flatMap((id) => this.#room.bodies.get(id) ?? []);
  }

  get isEmpty() {
    return this.bodies.length === 0 && this.joint === null;
  }

  /** @param {string} id */
  has(id) {
    return this.bodies.includes(id);
  }

  /** @param {string[]} ids */
  set(ids) {
    this.#change(ids, null);
  }

  /** @param {string} id */
  setJoint(id) {
    this.#change([], id);
  }

  /** @param {string} id */
  toggle(id) {
    this.set(this.has(id) ? this.bodies.filter((other) => other !== id) : [...this.bodies, id]);
  }

  clear() {
    this.set([]);
  }

  /** @param {string[]} bodies @param {string | null} joint */
  #change(bodies, joint) {
    const same =
      bodies.length === this.bodies.length && bodies.every((id, i) => id === this.bodies[i]);
    if (same && joint === this.joint) return;
    this.bodies = [...bodies];
    this.joint = joint;
    this.#awaited = new Set(this.#missing());
    this.emit("change");
  }

  #missing() {
    if (this.joint !== null) return this.#room.joints.has(this.joint) ? [] : [this.joint];
    return this.bodies.filter((id) => !this.#room.bodies.has(id));
  }

  #dropRemoved() {
    const missing = this.#missing();
    const removed = new Set(missing.filter((id) => !this.#awaited.has(id)));
    const arrived = missing.length - removed.size < this.#awaited.size;
    this.#awaited = new Set(missing.filter((id) => !removed.has(id)));
    if (removed.size > 0) this.set(this.bodies.filter((id) => !removed.has(id)));
    else if (arrived) this.emit("change");
  }
}
