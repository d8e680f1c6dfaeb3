/** What is selected on this screen: some bodies, or one joint. */

import { batch } from "@preact/signals";
import { observable, watch } from "../core/observable.ts";
import { tn } from "../core/text.ts";
import type { Room } from "../room/room.ts";

export class Selection {
  @observable accessor bodies: string[] = [];
  @observable accessor joint: string | null = null;
  #room: Room;
  /** Just made and selected, but not yet described by the server. */
  #awaited = new Set<string>();

  constructor(room: Room) {
    this.#room = room;
    watch(
      () => [room.bodies, room.joints],
      () => this.#dropRemoved(),
    );
  }

  /** The selected bodies that are on the canvas. */
  get present() {
    return this.bodies.flatMap((id) => this.#room.bodies.get(id) ?? []);
  }

  get isEmpty() {
    return this.bodies.length === 0 && this.joint === null;
  }

  /** Differs for each selection. */
  get key() {
    return JSON.stringify(this.joint ?? this.bodies);
  }

  /** What to call it; empty for nothing. */
  get name() {
    const { bodies, joint } = this;
    if (bodies.length > 1) return tn("{count} body", "{count} bodies", bodies.length);
    return this.#room.nameOf(joint ?? bodies[0] ?? "");
  }

  has(id: string) {
    return this.bodies.includes(id);
  }

  set(bodies: string[], joint: string | null = null) {
    if (JSON.stringify(joint ?? bodies) === this.key) return;
    batch(() => {
      this.bodies = bodies;
      this.joint = joint;
      this.#awaited = new Set(this.#missing());
    });
  }

  setJoint(id: string) {
    this.set([], id);
  }

  toggle(id: string) {
    this.set(this.has(id) ? this.bodies.filter((other) => other !== id) : [...this.bodies, id]);
  }

  clear() {
    this.set([]);
  }

  #missing() {
    if (this.joint !== null) return this.#room.joints.has(this.joint) ? [] : [this.joint];
    return this.bodies.filter((id) => !this.#room.bodies.has(id));
  }

  #dropRemoved() {
    const missing = this.#missing();
    const removed = new Set(missing.filter((id) => !this.#awaited.has(id)));
    this.#awaited = new Set(missing.filter((id) => !removed.has(id)));
    if (removed.size > 0) this.set(this.bodies.filter((id) => !removed.has(id)));
  }
}
