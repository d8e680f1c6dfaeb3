/** Carries out plans, and offers to make the start of those that changed only the run. */

import { roomScene } from "../core/api.ts";
import { observable, watch } from "../core/observable.ts";
import type { BodySpec } from "../generated/protocol.ts";
import { SET_UP, THIS_MOMENT } from "../room/saving.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer } from "../screen/tools.tsx";
import { toastError } from "../ui/toast.tsx";
import { type Change, type Editor, newGesture, type Operation, updateBody } from "./editor.ts";
import type { Plan } from "./plans.ts";
import { Rig } from "./rig.ts";

/** `start` is there when fixed bodies move during a run, as they then move in the set-up too. */
type Rigs = { now: Rig; start: Rig | null };

const AT_REST: Partial<BodySpec> = { velocity: [0, 0], angular_velocity: 0 };

const atStart = (edits: Operation[]): Change[] => edits.map((edit) => ({ ...edit, start: true }));

export class Placer {
  /** What changed this run alone. `field` is where the last of it was typed, if it was. */
  @observable accessor runOnly: { plans: Plan[]; field: string | null } | null = null;
  #app: App;
  #editor: Editor;
  #queue: Promise<unknown> = Promise.resolve();
  #ahead: { stamp: unknown[]; rigs: Promise<Rigs> } | null = null;

  constructor(app: App, editor: Editor) {
    this.#app = app;
    this.#editor = editor;
    const forget = () => {
      this.runOnly = null;
    };
    app.room.on("jump", forget);
    editor.on("undo", forget);
    watch(() => app.selection.key, forget);
  }

  /** Read the scene while a value is typed, so that the edit gets there before a press of Play. */
  readAhead() {
    const { room, selection } = this.#app;
    const stamp = [room.bodies, room.joints, room.frame?.tick, selection.key, this.#editor.settled];
    if (!this.#ahead?.stamp.every((part, index) => part === stamp[index])) {
      this.#ahead = { stamp, rigs: this.#read() };
      this.#ahead.rigs.catch(() => {
        this.#ahead = null;
      });
    }
    return this.#ahead.rigs;
  }

  /** Change the selection, after whatever was asked for before. Rejects if refused. */
  perform(planFor: (now: Rig) => Plan, field: string | null = null, gesture = newGesture()) {
    const done = this.#queue.then(async () => {
      const { now, start } = await this.readAhead();
      const plan = planFor(now);
      await this.#editor.apply([...atStart(start ? plan(start) : []), ...plan(now)], gesture);
      this.note(plan, field);
    });
    this.#queue = done.catch(() => null);
    return done;
  }

  /** A drag of the selection, which begins once the scene has been read. */
  drag(stepAt: (now: Rig, pointer: Pointer) => { plan: Plan; caption: string }): Drag {
    const { room, selection } = this.#app;
    let coming: Promise<unknown> | undefined;
    let drag: Drag | undefined;
    let latest: Plan | undefined;
    const begin = ({ now, start }: Rigs) => {
      const ids = new Set(selection.bodies);
      // While time runs, what is held would gather speed, and what lies on a ramp must be let slide.
      const running = (edit: Operation): Operation[] => {
        if (edit.op !== "update_body" || now.bodies.get(edit.id)?.fixed) return [edit];
        if (start && !ids.has(edit.id)) return [];
        return [{ ...edit, fields: { ...edit.fields, ...AT_REST } }];
      };
      drag = this.#editor.drag((pointer) => {
        const { plan, caption } = stepAt(now, pointer);
        const edits = room.paused ? plan(now) : plan(now).flatMap(running);
        latest = plan;
        return { edits: [...atStart(start ? plan(start) : []), ...edits], caption };
      });
    };
    return {
      move: (pointer) => {
        if (pointer.dragged) coming ??= this.#read().then(begin, toastError);
        coming?.then(() => drag?.move?.(pointer));
      },
      up: (pointer) =>
        coming?.then(() => {
          drag?.up?.(pointer);
          if (latest) this.note(latest);
        }),
      cancel: () => coming?.then(() => drag?.cancel?.()),
      draw: (ctx, camera) => drag?.draw?.(ctx, camera),
    };
  }

  /** Take note that the selection's place or motion has been changed. */
  note(plan: Plan, field: string | null = null) {
    if (!this.#app.room.frame?.tick || this.#onlyFixed || plan.lasts) return;
    this.runOnly = { plans: [...(this.runOnly?.plans ?? []), plan], field };
  }

  async makeStart() {
    const gesture = newGesture();
    const plans = this.runOnly?.plans ?? [];
    this.runOnly = null;
    const [now, start] = await Promise.all([this.#rig(THIS_MOMENT), this.#rig(SET_UP)]);
    // What was dropped into this run joins the set-up, at rest unless a plan says otherwise.
    const joining = now.find(this.#app.selection.bodies).filter(({ id }) => !start.bodies.has(id));
    const adding = joining.map(
      ({ fields }): Operation => ({ op: "add_body", fields: { ...fields } }),
    );
    await this.#editor.apply(atStart(adding), gesture);
    await this.#editor.apply(atStart(joining.map(({ id }) => updateBody(id, AT_REST))), gesture);
    for (const plan of plans) {
      await this.#editor.apply(atStart(plan(await this.#rig(SET_UP))), gesture);
    }
  }

  get #onlyFixed() {
    const { present } = this.#app.selection;
    return present.length > 0 && present.every(({ fixed, fields }) => fixed && !fields.motion);
  }

  async #read(): Promise<Rigs> {
    const both = this.#onlyFixed && this.#app.room.frame?.tick;
    const [now, start] = await Promise.all([
      this.#rig(THIS_MOMENT),
      both ? this.#rig(SET_UP) : null,
    ]);
    return { now, start };
  }

  /** Frames are rounded, and a joint would be fitted to the error. */
  async #rig(query: string) {
    await this.#editor.settled;
    return Rig.of(await roomScene(this.#app, `${query}${query ? "&" : "?"}masked=1`));
  }
}
