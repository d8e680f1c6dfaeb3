/** Every quantity of the selected bodies as a text table, which a screen reader can walk through. */
import { h, setText } from "../../core/dom.js";
import { kindOf, subjectName } from "../data/channels.js";
import { formatReading } from "../data/units.js";

/** @typedef {Omit<import("../data/channels.js").Channel, "quantity">} Subject */

/** With the marked bodies, this stays within the 64 that one readout holds. */
const MAX_COLUMNS = 32;
/** ms. While the world runs, faster digits could not be read. */
const RUNNING_INTERVAL = 250;

/** @param {import("../setup.js").Bench} bench @param {() => boolean} isInSight */
export function createValueTable({ app, setup, readouts, catalog }, isInSight) {
  const { room, selection } = app;
  const table = h("table", { class: "table", "aria-label": "Present values" });
  const hint = h("p", { class: "muted" }, "Select bodies or a joint to see theirs.");
  /** @type {Subject[]} */
  let subjects = [];
  /** @type {{cell: HTMLElement, subject: Subject, quantity: import("../data/channels.js").Quantity}[]} */
  let cells = [];
  let layout = "";
  /** @type {import("../data/readouts.js").Readout | undefined} */
  let shown;
  let shownAt = 0;

  /** The selection, or else what the lesson is about, or else the whole system. @returns {Subject[]} */
  function chooseSubjects() {
    if (selection.joint) return [{ joint: selection.joint }];
    const ids = selection.bodies.length > 0 ? selection.bodies : setup.picked ? setup.marked : [];
    return ids.length > 0 ? ids.slice(0, MAX_COLUMNS).map((body) => ({ body })) : [{}];
  }

  function build() {
    subjects = chooseSubjects();
    const names = subjects.map((subject) => subjectName(room, subject));
    hint.hidden = selection.bodies.length > 0 || selection.joint !== null;
    if (layout === JSON.stringify([subjects, names])) return;
    layout = JSON.stringify([subjects, names]);
    cells = [];
    const rows = [...catalog[kindOf(subjects[0])].values()].map((quantity) => {
      const row = subjects.map((subject) => ({
        cell: h("td", { class: "number" }),
        subject,
        quantity,
      }));
      cells.push(...row);
      return h(
        "tr",
        null,
        h("th", { scope: "row" }, quantity.label),
        row.map(({ cell }) => cell),
      );
    });
    const heads = names.map((name) => h("th", { scope: "col", class: "number" }, name));
    table.replaceChildren(
      h("thead", null, h("tr", null, h("th", { scope: "col" }, "Quantity"), heads)),
      h("tbody", null, rows),
    );
    shown = undefined;
    readouts.refresh();
  }

  /** Cells change in place, so a screen reader keeps its position. */
  function show() {
    const readout = isInSight() && readouts.nearest;
    if (!readout || readout === shown) return;
    if (shown && !room.paused && performance.now() - shownAt < RUNNING_INTERVAL) return;
    shown = readout;
    shownAt = performance.now();
    const { bodies, joints, system } = readout;
    for (const { cell, subject, quantity } of cells) {
      const id = subject.body ?? subject.joint;
      const values = id
        ? (subject.body ? bodies : joints)?.find((one) => one.id === id)?.values
        : system;
      setText(
        cell,
        formatReading((values?.[quantity.name] ?? NaN) * quantity.factor, quantity.unit),
      );
    }
  }

  readouts.serve(
    () =>
      isInSight() && {
        bodies: subjects.flatMap(({ body }) => body ?? []),
        joints: subjects.flatMap(({ joint }) => joint ?? []),
        system: kindOf(subjects[0]) === "system",
      },
  );
  app.view.on("draw", show);
  room.on("bodies", build);
  for (const source of [selection, setup]) source.on("change", build);
  build();
  const scroller = { class: "value-table", role: "group", "aria-label": "Values", tabindex: 0 };
  return [h("div", scroller, table), hint];
}
