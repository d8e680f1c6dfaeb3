/** Sends edits to the room, and snaps to the grid. The server keeps the undo stack. */

import type { Camera } from "../canvas/camera.ts";
import { drawLabel } from "../canvas/draw.ts";
import { Emitter } from "../core/emitter.ts";
import { clamp, type Point, roundTo, toRadians } from "../core/math.ts";
import { observable, watch } from "../core/observable.ts";
import { throttle } from "../core/throttle.ts";
import type { BodySpec, Edit, ForceSpec } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toastError } from "../ui/toast.tsx";
import { inPlainWords } from "./plain-words.ts";

export type Operation = Edit["edits"][number];
/** With `start`, it is made at time zero, wherever the run is. */
export type Change = Operation & { start?: boolean };
const EDITS_PER_MESSAGE = 1000;
const DRAG_GAP_MS = 40;
export const SNAP_ANGLE = toRadians(5);

export const updateBody = (id: string, fields: Partial<BodySpec>): Operation => ({
  op: "update_body",
  id,
  fields,
});

/** Edits that share a gesture are undone together, so no two devices may name one alike. */
export const newGesture = () => Math.random().toString(36).slice(2);

/** Emits "edited" once the server has taken an edit, and "undo" when it asks for that. */
export class Editor extends Emitter<{ edited: undefined; undo: undefined }> {
  @observable accessor snapWanted = true;
  /** Whether a tap adds to the selection, as a click with Shift does. */
  @observable accessor selectsSeveral = false;
  /** Whether the selection moves without what is joined to it, as in a drag with Shift. */
  @observable accessor movesAlone = false;
  /** Resolves when the latest edit has been answered. */
  settled: Promise<unknown> = Promise.resolve();
  /** What Select can move while building, besides bodies and joints. */
  readonly movables: ((start: Pointer) => Drag | null)[] = [];
  readonly room: Room;
  readonly camera: Camera;
  #app: App;
  #lastId = "";

  constructor(app: App) {
    super();
    this.#app = app;
    this.room = app.room;
    this.camera = app.camera;
    watch(
      () => app.selection.key,
      () => {
        this.movesAlone = false;
      },
    );
  }

  /** The sizes of a new disc and a new box, which fit the scene. */
  get usual() {
    const { radius, size } = this.#app.connection.limits.spawn;
    const fitted = (length: number) => Number((length * this.room.settings.fit).toPrecision(12));
    return { radius: fitted(radius), size: size.map(fitted) as Point };
  }

  /** A pupil's shape stops growing where the server would refuse it. */
  allowed(size: number) {
    const { room } = this;
    const [least, most] = this.#app.connection.limits.pupil.size.map(
      (end) => end * room.settings.fit,
    );
    return room.can("edit") ? size : clamp(size, least, most);
  }

  get snapping() {
    return this.snapWanted && this.#app.tools.building;
  }

  /** Metres: a square of the grid, or else the round length that is about a pixel. */
  get step() {
    const { camera } = this.#app;
    return this.snapping ? camera.grid.fine : 10 ** Math.floor(Math.log10(1 / camera.scale));
  }

  snap({ x, y }: { x: number; y: number }): Point {
    return [roundTo(x, this.step), roundTo(y, this.step)];
  }

  /** Never zero. */
  snapLength(length: number, step = this.step) {
    return Math.max(step, roundTo(length, step));
  }

  snapAngle(angle: number) {
    const step = this.snapping ? SNAP_ANGLE : toRadians(0.1);
    return Math.round(angle / step) * step;
  }

  /** @returns what was added; rejects if refused */
  async apply(
    changes: Change[],
    gesture = newGesture(),
  ): Promise<{ bodies: string[]; joints: string[] }> {
    const requests = [];
    for (const start of [true, undefined]) {
      const all = changes.flatMap(({ start: own, ...edit }) => (own === start ? edit : []));
      for (let first = 0; first < all.length; first += EDITS_PER_MESSAGE) {
        const edits = all.slice(first, first + EDITS_PER_MESSAGE);
        requests.push(this.#app.connection.request({ type: "edit", gesture, start, edits }));
      }
    }
    this.settled = Promise.allSettled(requests);
    const replies = await Promise.all(requests).catch((error) => {
      throw inPlainWords(error, changes[0], this.room);
    });
    this.emit("edited");
    return {
      bodies: replies.flatMap((reply) => reply.bodies),
      joints: replies.flatMap((reply) => reply.joints),
    };
  }

  undo() {
    this.#app.connection.send({ type: "undo" });
    this.emit("undo");
  }

  /** For a body that is named after its tool. The last one may not have been described yet. */
  idFor(kind: string) {
    let number = 1;
    const isTaken = (id: string) => this.room.bodies.has(id) || id === this.#lastId;
    while (isTaken(`${kind}-${number}`)) number++;
    this.#lastId = `${kind}-${number}`;
    return this.#lastId;
  }

  /** Add something and select it. @returns whether the server took it */
  async add(...edits: Operation[]) {
    const { selection } = this.#app;
    const added = await this.apply(edits).catch(toastError);
    if (added?.bodies.length) selection.set(added.bodies);
    else if (added) selection.setJoint(added.joints[0]);
    return Boolean(added);
  }

  /** Add a force, and select its body, under which the Inspect panel shows it. */
  async addForce(fields: Partial<ForceSpec>) {
    const added = await this.apply([{ op: "add_force", fields }]).catch(toastError);
    if (added && fields.body) this.#app.selection.set([fields.body]);
  }

  /** A drag that edits as it goes, with a caption, as one step of undo. Cancelling takes it back. */
  drag(changeAt: (pointer: Pointer) => { edits: Change[]; caption: string }): Drag {
    let shown: [caption: string, px: number, py: number] | null = null;
    const gesture = newGesture();
    const sent: Promise<unknown>[] = [];
    let latest: Change[] = [];
    const sender = throttle(DRAG_GAP_MS, (edits: Change[]) => {
      sent.push(this.apply(edits, gesture).catch(toastError));
    });
    // While time runs, what is held still would drift away from the pointer.
    const holding = setInterval(() => {
      if (latest.length > 0 && !this.#app.room.paused) sender.push(latest);
    }, DRAG_GAP_MS);
    const finish = () => {
      clearInterval(holding);
      sender.flush();
    };
    return {
      move: (pointer) => {
        if (!pointer.dragged) return;
        const { edits, caption } = changeAt(pointer);
        shown = [caption, pointer.px, pointer.py - (pointer.touch ? 56 : 26)];
        if (JSON.stringify(edits) !== JSON.stringify(latest)) sender.push(edits);
        latest = edits;
      },
      up: finish,
      cancel: async () => {
        finish();
        if ((await Promise.all(sent)).some(Boolean)) this.undo();
      },
      draw: (ctx) => shown && drawLabel(ctx, ...shown),
    };
  }
}
