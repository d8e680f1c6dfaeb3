/** Sends edits to the room, and snaps to the grid. The server keeps the undo stack. */
import { Emitter } from "../core/emitter.js";
import { toRadians } from "../core/numbers.js";
import { throttle } from "../core/throttle.js";
import { toastError } from "../core/toast.js";

/** @typedef {{op: string} & Record<string, any>} Edit */
/** @typedef {import("../core/body.js").Point} Point */

const EDITS_PER_MESSAGE = 1000;
const DRAG_GAP_MS = 40;
export const SNAP_ANGLE = toRadians(5);

/** @param {string} id @param {Record<string, unknown>} fields @returns {Edit} */
export const updateBody = (id, fields) => ({ op: "update_body", id, fields });

/** @param {string} id @param {Record<string, unknown>} fields @returns {Edit} */
export const updateJoint = (id, fields) => ({ op: "update_joint", id, fields });

/** The nearest multiple, without a tail such as 0.30000000000000004. @param {number} value @param {number} step */
export const roundTo = (value, step) => Number((Math.round(value / step) * step).toPrecision(12));

/** Edits that share a gesture are undone together. */
export const newGesture = () => Math.random().toString(36).slice(2);

/** Emits "edited" once the server has taken an edit. */
export class Editor extends Emitter {
  snapWanted = true;
  #app;

  /** @param {import("../screen/app.js").App} app */
  constructor(app) {
    super();
    this.#app = app;
  }

  get snapping() {
    return this.snapWanted && this.#app.tools.building;
  }

  /** Metres: a square of the grid, or else the round length that is about a pixel. */
  get step() {
    const { camera } = this.#app;
    return this.snapping ? camera.grid.fine : 10 ** Math.floor(Math.log10(1 / camera.scale));
  }

  /** @param {{x: number, y: number}} point @returns {Point} */
  snap({ x, y }) {
    return [roundTo(x, this.step), roundTo(y, this.step)];
  }

  /** Never zero. @param {number} length @param {number} [step] */
  snapLength(length, step = this.step) {
    return Math.max(step, roundTo(length, step));
  }

  /** @param {number} angle */
  snapAngle(angle) {
    const step = this.snapping ? SNAP_ANGLE : toRadians(0.1);
    return Math.round(angle / step) * step;
  }

  /**
   * @param {Edit[]} edits @param {string} [gesture]
   * @returns {Promise<{bodies: string[], joints: string[]}>} what was added; rejects if refused
   */
  async apply(edits, gesture = newGesture()) {
    const requests = [];
    for (let start = 0; start < edits.length; start += EDITS_PER_MESSAGE) {
      const part = edits.slice(start, start + EDITS_PER_MESSAGE);
      requests.push(this.#app.connection.request({ type: "edit", gesture, edits: part }));
    }
    const replies = await Promise.all(requests);
    this.emit("edited");
    return {
      bodies: replies.flatMap((reply) => reply.bodies),
      joints: replies.flatMap((reply) => reply.joints),
    };
  }

  /** Add something and select it. @param {Edit} edit */
  async add(edit) {
    const { selection } = this.#app;
    const added = await this.apply([edit]).catch(toastError);
    if (added?.bodies.length) selection.set(added.bodies);
    else if (added) selection.setJoint(added.joints[0]);
  }

  /**
   * A drag that edits as it goes, as one step of undo. Cancelling it takes it back.
   * @param {(pointer: import("../screen/tools.js").Pointer) => Edit[]} editsAt
   * @returns {import("../screen/tools.js").Drag}
   */
  drag(editsAt) {
    const gesture = newGesture();
    /** @type {Promise<unknown>[]} */
    const sent = [];
    /** @type {Edit[]} */
    let latest = [];
    const sender = throttle(DRAG_GAP_MS, (/** @type {Edit[]} */ edits) => {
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
