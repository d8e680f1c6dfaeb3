/** Every scene field of the selection, in full precision. Frames carry only rounded poses. */
import { Emitter } from "../core/emitter.js";
import { throttle } from "../core/throttle.js";

const MOST_BODIES = 64;
const GAP_MS = { paused: 60, running: 250 };

/** Emits "change". */
export class Details extends Emitter {
  /** One for each selected body, or the selected joint's. @type {Record<string, any>[]} */
  fields = [];
  #app;
  #asked = 0;

  /**
   * @param {import("../screen/app.js").App} app @param {import("./editor.js").Editor} editor
   * @param {() => boolean} wanted whether anyone is looking
   */
  constructor(app, editor, wanted) {
    super();
    this.#app = app;
    this.wanted = wanted;
    const soon = throttle(GAP_MS.paused, () => this.refresh());
    const often = throttle(GAP_MS.running, () => this.refresh());
    let tick = -1;
    app.room.on("frame", (frame) => {
      if (frame.tick !== tick) often.push(null);
      tick = frame.tick;
    });
    app.room.on("bodies", () => (app.room.paused ? soon : often).push(null));
    app.tools.on("change", () => soon.push(null));
    editor.on("edited", () => soon.push(null));
    app.selection.on("change", () => {
      this.ignoreAnswersUnderWay();
      this.fields = [];
      this.emit("change");
      soon.push(null);
    });
  }

  /** They were asked for before a change, and would put the old values back. */
  ignoreAnswersUnderWay() {
    this.#asked++;
  }

  async refresh() {
    const { connection, selection } = this.#app;
    if (selection.isEmpty || !this.wanted()) return;
    const asked = this.#asked;
    const subject = selection.joint
      ? { joints: [selection.joint] }
      : { bodies: selection.bodies.slice(0, MOST_BODIES) };
    // A lost answer is asked for again with the first frame after reconnecting.
    const reply = await connection.request({ type: "readout", ...subject }).catch(() => null);
    if (!reply || asked !== this.#asked) return;
    const items = [...(reply.bodies ?? []), ...(reply.joints ?? [])];
    this.fields = items.map(({ id, fields }) => ({ ...fields, id }));
    this.emit("change");
  }
}
