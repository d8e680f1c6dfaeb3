/** Unsaved changes to a lesson. This browser keeps them, and lays them over whatever is saved. */

import { computed } from "@preact/signals";
import { type Path, withValue } from "../core/nested.ts";
import { observable, watch } from "../core/observable.ts";
import { Refusal } from "../core/refusal.ts";
import { readStored, writeStored } from "../core/storage.ts";
import { fieldSchema, type Schema } from "../edit/schema.ts";
import { bindingsWithout, namesIn } from "../lesson/bindings.ts";
import { command, type Session, serverData } from "../room/session.ts";
import { DESCRIBED_WITHIN_MS } from "../ui/hooks.ts";
import { type Doc, docOf, merged, same, tidied } from "./document.ts";

export interface Kept {
  /** What was saved when `mine` was last changed. Its title tells which lesson this is. */
  base: Doc;
  mine: Doc;
  /** What another device has changed as well. */
  clashes: Path[];
}

export class Draft {
  /** Why the last save failed, and where. It stays until the next change. */
  @observable accessor failure: { error: unknown; path: Path } | null = null;
  @observable accessor status: "saving" | "saved" | null = null;
  /** One for each lesson that has been worked on in this room. */
  @observable accessor #all: Kept[] = [];
  @observable accessor #history: Kept[] = [];
  /** The field that is being typed in, whose keys are one step of undo. */
  #typingIn = "";
  #key;
  #schema;
  #now = computed(() => this.#rebased(this.#own));

  constructor(readonly session: Session) {
    this.#key = `lesson-drafts:${session.connection.code}`;
    this.#schema = serverData<Schema>(session, "/api/schema");
    const read = () => {
      this.#all = readStored<Kept[]>(this.#key) ?? [];
    };
    read();
    addEventListener("storage", ({ key }) => key?.endsWith(this.#key) && read());
    // Also when the server took it, but its answer was lost.
    watch(
      () => session.room.described && this.#own && !this.isChanged && this.#isAsSaved,
      (spent) => spent && this.#keep(null),
    );
  }

  get schema() {
    return this.#schema.value;
  }

  get saved() {
    return docOf(this.session.room);
  }

  get doc() {
    return this.#now.value.mine;
  }

  get clashes() {
    return this.#now.value.clashes;
  }

  get isChanged() {
    return !same(this.doc, this.saved);
  }

  /** Those of lessons that the room has since left, or that were renamed on another device. */
  get others() {
    return this.#all.filter((kept) => kept !== this.#own);
  }

  get canUndo() {
    return this.#lastStep !== undefined || this.status === "saved";
  }

  rules(path: Path) {
    return fieldSchema(this.schema ?? {}, undefined, path.join("."));
  }

  /** A new part of the lesson, for that place, with the defaults of its model. */
  blank<Part>(path: Path, fields: Partial<Part> = {}) {
    const known = Object.entries(this.rules(path).properties ?? {});
    const defaults = known.map(([name, field]) => [name, field.default ?? null]);
    return { ...Object.fromEntries(defaults), ...fields } as Part;
  }

  set(path: Path, value: unknown, { typing = false } = {}) {
    const now = this.#now.value;
    this.#step({ ...now, mine: withValue(now.mine, path, value) }, typing ? path.join() : "");
  }

  /** @param value what stays at a place that both have changed */
  settle(clash: Path, value: unknown) {
    const { base, mine, clashes } = this.#now.value;
    const rest = clashes.filter((other) => !same(other, clash));
    this.#step({ base, mine: withValue(mine, clash, value), clashes: rest });
  }

  discard() {
    this.#step(this.#rebased());
  }

  /** Carry another lesson's draft over to this one. */
  adopt(other: Kept) {
    this.#step(this.#rebased({ ...other }, this.doc));
    this.forget(other);
  }

  forget(other: Kept) {
    this.#store(this.#all.filter((kept) => kept !== other));
  }

  /** The last change to the draft, or else the save that has just been made. */
  undo() {
    const step = this.#lastStep;
    if (step) this.#keep(step);
    else command(this.session, { type: "undo" });
    this.#history = this.#history.filter((other) => other !== step);
    this.#typingIn = "";
    Object.assign(this, { status: null, failure: null });
  }

  async save() {
    const { room, connection } = this.session;
    const sent = tidied(this.doc, (path) => this.rules(path).optional) as Doc;
    const fields = this.#changedFields(sent);
    if (Object.keys(fields).length === 0) return this.discard(); // It had only empty lines.
    const before = { settings: room.settings, title: this.saved.title };
    // A refusal counts lines as they were sent.
    this.#keep({ ...this.#now.value, mine: sent });
    Object.assign(this, { status: "saving", failure: null });
    try {
      await connection.request({ type: "edit", edits: [{ op: "update_world", fields }] });
    } catch (error) {
      const [first, second, ...rest] = error instanceof Refusal ? error.field : [];
      const step = first === "parameters" ? Object.keys(sent.parameters)[Number(second)] : second;
      const path = [first, step, ...rest].filter((one) => one !== undefined);
      Object.assign(this, { status: null, failure: { error, path } });
      return;
    }
    if (room.settings === before.settings) await described(this.session);
    // What was typed meanwhile is the next draft.
    const typed = this.#all.find(({ base }) => base.title === before.title);
    const next = typed ? [{ base: sent, mine: typed.mine, clashes: [] }] : [];
    this.#store([...next, ...this.#all.filter((kept) => kept !== typed)]);
    this.#history = [];
    this.#typingIn = "";
    this.status = "saved";
  }

  get #own() {
    return this.#all.find(({ base }) => base.title === this.session.room.settings.title);
  }

  /** Not so while a line is still empty, or a text ends in a space. */
  get #isAsSaved() {
    const { base, mine } = this.#own as Kept;
    return !same(base, this.saved) || JSON.stringify(base) === JSON.stringify(mine);
  }

  get #lastStep() {
    return this.#history.filter(({ base }) => base.title === this.saved.title).pop();
  }

  #rebased(kept?: Kept, onto = this.saved): Kept {
    const clashes = [...(kept?.clashes ?? [])];
    const mine = kept ? (merged(kept.base, kept.mine, onto, clashes) as Doc) : onto;
    const once = new Map(clashes.map((path) => [path.join(), path]));
    return { base: this.saved, mine, clashes: [...once.values()] };
  }

  #changedFields({ parameters, ...sent }: Doc) {
    const { saved } = this;
    const own = Object.entries(sent).filter(
      ([name, value]) => !same(value, saved[name as "title"]),
    );
    if (same(parameters, saved.parameters)) return Object.fromEntries(own);
    const gone = Object.keys(saved.parameters).filter((name) => !parameters[name]);
    const bindings = bindingsWithout(this.session.room, ({ value }) =>
      namesIn(value).some((name) => gone.includes(name)),
    );
    return { ...Object.fromEntries(own), parameters: Object.values(parameters), bindings };
  }

  #step(next: Kept, typingIn = "") {
    if (!typingIn || typingIn !== this.#typingIn) {
      this.#history = [...this.#history, this.#now.value];
    }
    this.#typingIn = typingIn;
    Object.assign(this, { status: null, failure: null });
    this.#keep(next);
  }

  #keep(kept: Kept | null) {
    this.#store(kept ? [kept, ...this.others] : this.others);
  }

  #store(all: Kept[]) {
    this.#all = all;
    writeStored(this.#key, all.length > 0 ? all : null);
  }
}

/** The server describes a scene a moment after it has answered. */
const described = ({ connection }: Session) =>
  new Promise((resolve) => {
    connection.once("scene", resolve);
    setTimeout(resolve, DESCRIBED_WITHIN_MS);
  });
