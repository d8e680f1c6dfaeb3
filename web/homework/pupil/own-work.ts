/** A pupil's work on this device. What they type is kept here until the server has stored it. */

import { api } from "../../core/api.ts";
import { observable } from "../../core/observable.ts";
import { codeOf, explain, Refusal } from "../../core/refusal.ts";
import { readStored, storedNames, writeStored } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import type { Command, TableReply, UpdateRow, WorkView } from "../../generated/protocol.ts";
import { toastError } from "../../ui/toast.tsx";
import { assignmentId } from "../link.ts";

export type Entered = { text: string; value: number | null; fixed?: boolean };
type Write = Entered & { type: "write"; step: number; seen: number; writer: string; turn: number };
type Draft = Write | { type: "edit_table"; edit: UpdateRow };
export type Pass = { pupil: string; device: string };

/** A pause in typing. */
const SAVE_AFTER_MS = 700;
const RETRY_MS = 2000;
/** A request on a dead network may never end, and would hold up all after it. */
const PATIENCE_MS = 15_000;

export const API = `/api/assignments/${assignmentId}`;

export const randomSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export class OwnWork {
  @observable accessor view: WorkView | null;
  @observable accessor drafts: Record<string, Draft> = {};
  /** Why the server did not answer as it should, until it does. */
  @observable accessor trouble = "";
  /** What this browser stores for this pupil has names that begin so. */
  readonly shelf: string;

  #pass: Pass;
  #onSignedOut: () => void;
  #writer = randomSecret();
  #queue: Promise<unknown> = Promise.resolve();
  #timer = 0;

  constructor(pass: Pass, view: WorkView | null, onSignedOut: () => void) {
    this.view = view;
    this.#pass = pass;
    this.#onSignedOut = onSignedOut;
    this.shelf = `homework:${assignmentId}:${pass.pupil}:`;
    for (const key of storedNames(`${this.shelf}draft:`)) {
      this.#keep(key, readStored<Draft>(`${this.shelf}draft:${key}`));
    }
  }

  get isSaved() {
    return Object.keys(this.drafts).length === 0;
  }

  /** With all that is typed and not yet stored. */
  get shown(): WorkView | null {
    const { view } = this;
    if (!view || this.isSaved) return view;
    const steps = view.steps.map((step, index) => {
      const draft = this.drafts[`step-${index}`] as Write | undefined;
      if (!draft || step.answer.fixed) return step;
      return { ...step, answer: { ...step.answer, text: draft.text, value: draft.value } };
    });
    const edits = Object.values(this.drafts).flatMap((one) => ("edit" in one ? one.edit : []));
    return { ...view, steps, table: edits.reduce(withEdit, view.table) };
  }

  write(step: number, entered: Entered) {
    const earlier = this.drafts[`step-${step}`] as Write | undefined;
    this.#keep(`step-${step}`, {
      type: "write",
      step,
      ...entered,
      seen: earlier?.seen ?? this.view?.steps[step].answer.revision ?? 0,
      writer: earlier?.writer ?? this.#writer,
      turn: this.#nextTurn(earlier),
    });
    this.#saveIn(entered.fixed ? 0 : SAVE_AFTER_MS);
  }

  /** A change that is not kept here: it rejects, and the pupil tries again. */
  change(body: object) {
    return this.#inTurn(async () => {
      this.view = await this.call<WorkView>("/work", body);
    });
  }

  async editTable(edit: Command) {
    if (edit.type !== "update_row") {
      return this.change({ type: "edit_table", edit, seen: this.view?.table_turn });
    }
    const { values, real, left_out } = edit;
    const what = values ? Object.keys(values) : real === undefined ? "+use" : "+real";
    this.#keep(`row-${edit.row}-${what}`, {
      type: "edit_table",
      edit: { type: "update_row", row: edit.row, values, real, left_out },
    });
    this.#saveIn(0);
  }

  /** Send what is waiting, or else ask what is new. */
  sync() {
    return this.#inTurn(async () => {
      try {
        if (this.isSaved || !this.view?.brief.open) this.view = await this.call<WorkView>("/work");
        for (const key of this.view?.brief.open ? Object.keys(this.drafts) : [])
          await this.#send(key);
        this.trouble = "";
      } catch (error) {
        if (error instanceof Refusal && error.reason === "signed_out") return this.#onSignedOut();
        this.trouble = explain(error);
        if (error instanceof Refusal && error.reason === "assignment_closed" && this.view) {
          this.view = { ...this.view, brief: { ...this.view.brief, open: false } };
        }
        if (codeOf(error) !== "not_found") this.#saveIn(RETRY_MS);
      }
    });
  }

  call<Answer>(path: string, body?: object) {
    const { pupil, device } = this.#pass;
    return new Promise<Answer>((resolve, reject) => {
      const text = t("The server cannot be reached. Check the network and try again.");
      const timer = setTimeout(() => reject(new Refusal("offline", text)), PATIENCE_MS);
      api<Answer>(API + path, body, { "Gustlab-Pupil": `${pupil}.${device}` })
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  #lastTurn = 0;

  #nextTurn(earlier?: Write) {
    this.#lastTurn = Math.max(this.#lastTurn, earlier?.turn ?? 0) + 1;
    return this.#lastTurn;
  }

  async #send(key: string) {
    const draft = this.drafts[key];
    try {
      this.view = await this.call<WorkView>("/work", draft);
    } catch (error) {
      // Its row or its column was deleted on another device.
      if (!(error instanceof Refusal && /^no_such_(row|column)$/.test(error.reason))) throw error;
      toastError(error);
    }
    if (this.drafts[key] === draft) this.#keep(key, null);
  }

  #keep(key: string, draft: Draft | null) {
    const { [key]: old, ...others } = this.drafts;
    const name = `${this.shelf}draft:${key}`;
    // Another tab may have put a newer one there.
    const isOwn = JSON.stringify(readStored(name)) === JSON.stringify(old);
    if (draft || isOwn) writeStored(name, draft);
    this.drafts = draft ? { ...others, [key]: draft } : others;
  }

  #saveIn(milliseconds: number) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.sync(), milliseconds);
  }

  #inTurn<Value>(job: () => Promise<Value>) {
    const done = this.#queue.then(job, job);
    this.#queue = done;
    return done;
  }
}

function withEdit(table: TableReply, { row: id, values = {}, real, left_out }: UpdateRow) {
  const rows = table.rows.map((row) => {
    if (row.id !== id) return row;
    const cells = Object.entries({ ...row.values, ...values }).filter(([, cell]) => cell !== null);
    const flags = { real: real ?? row.real, left_out: left_out ?? row.left_out };
    return { ...row, ...flags, values: Object.fromEntries(cells) as typeof row.values };
  });
  return { ...table, rows };
}
