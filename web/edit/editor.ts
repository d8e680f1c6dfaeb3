/** Sends edits to the room, and snaps to the grid. The server keeps the undo stack. */

import type { Camera } from "../canvas/camera.ts";
import { Emitter } from "../core/emitter.ts";
import { clamp, type Point, roundTo, toRadians } from "../core/math.ts";
import { observable } from "../core/observable.ts";
import { throttle } from "../core/throttle.ts";
import type { BodySpec, Edit } from "../generated/protocol.ts";
import type { Room } from "../room/room.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toastError } from "../ui/toast.tsx";
import { inPlainWords } from "./plain-words.ts";

export type Operation = Edit["edits"][number];
const EDITS_PER_MESSAGE = 1000;
const DRAG_GAP_MS = 40;
export const SNAP_ANGLE = toRadians(5);

export const updateBody = (id: string, fields: Partial<BodySpec>): Operation => ({
  op: "update_body",
  id,
  fields,
});

/** Edits that share a gesture are undone together. */
export const newGesture = () => Math.random().toString(36).slice(2);

/** Emits "edited" once the server has taken an edit. */
export class Editor extends Emitter<{ edited: undefined }> {
  @observable accessor snapWanted = true;
  readonly room: Room;
  readonly camera: Camera;
  #app: App;

  constructor(app: App) {
    super();
    this.#app = app;
    this.room = app.room;
    this.camera = app.camera;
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
    edits: Operation[],
    gesture = newGesture(),
  ): Promise<{ bodies: string[]; joints: string[] }> {
    const requests = [];
    for (let start = 0; start < edits.length; start += EDITS_PER_MESSAGE) {
      const part = edits.slice(start, start + EDITS_PER_MESSAGE);
      requests.push(this.#app.connection.request({ type: "edit", gesture, edits: part }));
    }
    const replies = await Promise.all(requests).catch((error) => {
      throw inPlainWords(error, edits[0], this.room);
    });
    this.emit("edited");
    return {
      bodies: replies.flatMap((reply) => reply.bodies),
      joints: replies.flatMap((reply) => reply.joints),
    };
  }

  /** Add something and select it. */
  async add(edit: Operation) {
    const { selection } = this.#app;
    const added = await this.apply([edit]).catch(toastError);
    if (added?.bodies.length) selection.set(added.bodies);
    else if (added) selection.setJoint(added.joints[0]);
  }

  /** A drag that edits as it goes, as one step of undo. Cancelling it takes it back. */
  drag(editsAt: (pointer: Pointer) => Operation[]): Drag {
    const gesture = newGesture();
    const sent: Promise<unknown>[] = [];
    let latest: Operation[] = [];
    const sender = throttle(DRAG_GAP_MS, (edits: Operation[]) => {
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
        const edits = editsAt(pointer);
        if (JSON.stringify(edits) !== JSON.stringify(latest)) sender.push(edits);
        latest = edits;
      },
      up: finish,
      cancel: async () => {
        finish();
        if ((await Promise.all(sent)).some(Boolean)) this.#app.connection.send({ type: "undo" });
      },
    };
  }
}
