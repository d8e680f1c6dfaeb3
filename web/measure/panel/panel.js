/** The Measure panel: what is drawn on the scene, which charts are open, values and files. */
import { button, h, setText } from "../../core/dom.js";
import { decimalCommaBox } from "../../core/files.js";
import { ICONS } from "../../core/icons.js";
import { follow } from "../../core/session.js";
import { TICKS_PER_SECOND, toSeconds } from "../../core/ticks.js";
import { toast, toastError } from "../../core/toast.js";
import { fieldRow, numberField, section } from "../../core/widgets.js";
import { updateLesson } from "../../lesson/current.js";
import { saveCsv, saveScenePicture } from "../export.js";
import { MEASURE_ICONS } from "../icons.js";
import { ARROWS, CHARTS, MARKS, MAX_MARKED } from "../setup.js";
import { createGraphForm } from "./graph-form.js";
import { createValueTable } from "./value-table.js";

/** @typedef {import("../setup.js").Bench} Bench */

/** @param {Bench} bench */
export function mountPanel(bench) {
  const { app, setup, readouts } = bench;
  let isOpen = false;
  const panel = app.panels.add({
    id: "measure",
    label: "Measure",
    icon: MEASURE_ICONS.ruler,
    order: 20,
    onToggle(open) {
      isOpen = open;
      readouts.refresh();
    },
    content: h(
      "div",
      { class: "stack" },
      section("On the scene", choices(setup, { ...ARROWS, ...MARKS }), overlayOptions(bench)),
      section("Charts", choices(setup, CHARTS), createGraphForm(bench)),
      section(
        "Values",
        createValueTable(bench, () => isOpen),
      ),
      section("Save", saveControls(bench)),
    ),
  });
  app.shortcuts.add({
    key: "m",
    label: "Measure panel",
    run: panel.toggleByKey,
  });
  app.menu.add({
    label: "Save picture",
    icon: MEASURE_ICONS.picture,
    onClick: () => saveScenePicture(app),
  });
}

/** @param {Bench["setup"]} setup @param {Record<string, string>} labels by name */
function choices(setup, labels) {
  const boxes = Object.entries(labels).map(([name, label]) => {
    const input = h("input", { type: "checkbox" });
    input.addEventListener("change", () => setup.show(name, input.checked));
    setup.on("change", () => {
      input.checked = setup.shows(name);
    });
    return h("label", { class: "check" }, input, label);
  });
  return h("div", { class: "measure-choices" }, boxes);
}

/** Each shows only while it has something to act on. @param {Bench} bench */
function overlayOptions({ app, setup }) {
  const whose = h("p", { class: "muted" });
  // In powers of two, so that longer and shorter feel alike.
  const size = h("input", { type: "range", min: -2, max: 2, step: 0.25 });
  size.addEventListener("input", () => setup.update({ arrowSize: 2 ** size.valueAsNumber }));
  const sizeRow = fieldRow("Arrow length", size);
  const strobe = numberField({
    label: "Strobe every",
    unit: "s",
    min: 0.05,
    max: 10,
    // A flash falls on a step, and the field shows the interval that results.
    onCommit: (seconds) =>
      setup.update({ strobeInterval: toSeconds(Math.round(seconds * TICKS_PER_SECOND)) }),
  });

  setup.on("change", () => {
    sizeRow.hidden = !Object.keys(ARROWS).some((name) => setup.shows(name));
    size.value = String(Math.log2(setup.arrowSize));
    size.setAttribute("aria-valuetext", `${setup.arrowSize.toFixed(2)} times`);
    strobe.element.hidden = !setup.shows("strobe");
    strobe.set(setup.strobeInterval);
    whose.hidden = sizeRow.hidden && strobe.element.hidden && !setup.shows("trails");
    const names = setup.marked.map((id) => app.room.nameOf(id)).join(" · ");
    const all =
      setup.marked.length < MAX_MARKED ? "every free body" : `the first ${MAX_MARKED} bodies`;
    setText(
      whose,
      setup.picked
        ? `Drawn on ${names}. Select others to add them.`
        : `Drawn on ${all}. Select bodies to choose.`,
    );
  });
  return [whose, sizeRow, strobe.element];
}

/** @param {Bench} bench */
function saveControls({ app, setup }) {
  const csv = button({
    label: "Graphs as CSV",
    icon: ICONS.download,
    kind: "small",
    onClick() {
      if (setup.graphs.length > 0) saveCsv(app, setup.graphs);
      else toast("Add a graph first. The file holds what the graphs show.");
    },
  });
  const picture = button({
    label: "Scene as PNG",
    icon: MEASURE_ICONS.picture,
    kind: "small",
    onClick: () => saveScenePicture(app),
  });
  const keep = button({
    label: "Keep this view with the scene",
    title: "Everyone gets these arrows and charts, and so does a saved or downloaded scene",
    icon: ICONS.check,
    kind: "small",
    onClick: () =>
      updateLesson(app, setup.toLesson()).then(
        () => toast("The scene now opens with these arrows and charts."),
        toastError,
      ),
  });
  follow(app, () => {
    keep.hidden = !app.room.can("edit");
  });
  return [
    h("div", { class: "row" }, csv, picture),
    decimalCommaBox(),
    h("div", { class: "row" }, keep),
  ];
}
