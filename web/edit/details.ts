/** Every scene field of the selection, in full precision. Frames carry only rounded poses. */

import { observable, watch } from "../core/observable.ts";
import { throttle } from "../core/throttle.ts";
import type { BodySpec, JointSpec } from "../generated/protocol.ts";
import type { App } from "../screen/app.ts";
import { type Editor, updateBody } from "./editor.ts";
import type { Placer } from "./placer.ts";
import { type Plan, turnTo, typedPlace } from "./plans.ts";
import { bearingOf } from "./rig.ts";
import { hasTrack, reshaper } from "./seating.ts";

const MOST_BODIES = 64;
const GAP_MS = { paused: 60, running: 250 };

const PLACE = ["position", "angle"];
const OUTLINE = ["radius", "size", "points", "arcs"];
const MOTION = ["velocity", "angular_velocity"];

type BodyChange = (fields: BodySpec) => Partial<BodySpec>;
type Described = (BodySpec | JointSpec) & { id: string };

export class Details {
  /** One for each selected body, or the selected joint's. */
  @observable accessor fields: Described[] = [];
  /** Of the selected joint's end a from its end b. */
  @observable accessor bearing: number | null = null;
  #placer: Placer;
  #app: App;
  #editor: Editor;
  /** Answers that were asked for before a change would put the old values back. */
  #changes = 0;

  constructor(app: App, editor: Editor, placer: Placer) {
    this.#placer = placer;
    this.#app = app;
    this.#editor = editor;
    const { room, selection } = app;
    const soon = throttle<void>(GAP_MS.paused, () => this.#refresh());
    const often = throttle<void>(GAP_MS.running, () => this.#refresh());
    watch(
      () => room.frame?.tick,
      () => often.push(),
    );
    watch(
      () => room.bodies,
      () => (room.paused ? soon : often).push(),
    );
    watch(
      () => this.wanted,
      () => soon.push(),
    );
    editor.on("edited", soon.push);
    watch(
      () => selection.key,
      () => {
        this.#changes++;
        this.fields = [];
        soon.push();
      },
    );
  }

  /** Whether anyone is looking. */
  get wanted() {
    return this.#app.tools.building || this.#app.panels.open === "inspect";
  }

  /**
   * Change all that is selected, each from what it is now.
   * @param meant the selection's key. A field that goes with its selection commits as it goes.
   */
  async save<Spec>(meant: string, changeOf: (fields: Spec) => Partial<Spec>) {
    const { room, selection } = this.#app;
    if (meant !== selection.key) return;
    const { joint, bodies } = selection;
    const known = new Map(this.fields.map((fields) => [fields.id, fields]));
    const changes = new Map(
      (joint ? [joint] : bodies).map((id) => {
        // A readout covers only the first few of a large selection.
        const fields = known.get(id) ?? { ...this.fields[0], ...room.bodies.get(id)?.fields };
        return [id, changeOf(fields as Spec)];
      }),
    );
    // The next field may be typed before the answer comes.
    const before = this.fields;
    const hoped = before.map((fields) => ({ ...fields, ...changes.get(fields.id) }));
    this.fields = hoped;
    this.#changes++;
    try {
      const [field] = Object.keys([...changes.values()][0] ?? {});
      const plan = this.#plan(bodies, field, changeOf as unknown as BodyChange);
      if (PLACE.includes(field)) return await this.#placer.perform(() => plan, field);
      if (!joint && room.atStart && OUTLINE.includes(field) && hasTrack(room.bodies)) {
        const reshape: Plan = (rig) =>
          rig
            .find(bodies)
            .flatMap((body) => reshaper(rig.bodies, body)(changes.get(body.id) ?? {}));
        return await this.#placer.perform(() => reshape);
      }
      const op = joint ? "update_joint" : "update_body";
      await this.#editor.apply([...changes].map(([id, fields]) => ({ op, id, fields })));
      if (MOTION.includes(field)) this.#placer.note(plan, field);
    } catch (error) {
      if (this.fields === hoped) this.fields = before;
      this.#refresh();
      throw error;
    }
  }

  /** A typed x leaves the y as the run has it, and at the start as the set-up has it. */
  #plan(ids: string[], field: string, changeOf: BodyChange): Plan {
    const alone = this.#editor.movesAlone;
    return (rig) => {
      const changes = rig.find(ids).map((body) => ({ body, ...changeOf(body.fields) }));
      if (field === "angle") {
        return turnTo(new Map(changes.map(({ body, angle = 0 }) => [body.id, angle])))(rig);
      }
      return changes.flatMap(({ body, ...fields }) =>
        fields.position
          ? typedPlace(rig, body, fields.position, this.#app.room.scale, alone)
          : updateBody(body.id, fields),
      );
    };
  }

  async #refresh() {
    const { connection, selection } = this.#app;
    if (selection.isEmpty || !this.wanted) return;
    const changes = this.#changes;
    const subject = selection.joint
      ? { joints: [selection.joint] }
      : { bodies: selection.bodies.slice(0, MOST_BODIES) };
    // A lost answer is asked for again with the first frame after reconnecting.
    const reply = await connection.request({ type: "readout", ...subject }).catch(() => null);
    if (!reply || changes !== this.#changes) return;
    const ends = reply.joints?.[0]?.ends;
    this.bearing = ends ? bearingOf(ends[0], ends[1]) : null;
    this.fields = [...(reply.bodies ?? []), ...(reply.joints ?? [])].map(({ id, fields }) => ({
      ...fields,
      id,
    }));
  }
}
