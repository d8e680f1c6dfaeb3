/** Each kind of chart in its card, with the buttons that it needs. */
import { button, h, iconButton, setPressed } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";
import { toSeconds } from "../../core/ticks.js";
import { save, saveCsv } from "../export.js";
import { MEASURE_ICONS } from "../icons.js";
import { Card, entryText } from "./card.js";
import { EnergyBars } from "./energy.js";
import { LiveGraph } from "./graph.js";
import { listenToGraph } from "./graph-input.js";
import { SpeedHistogram } from "./histogram.js";
import { chartPicture } from "./picture.js";

/** @typedef {import("../setup.js").Bench} Bench */

/** With more lines than this, their values need the space. */
const HINT_ROOM = 3;
const GRAPH_KEYS = "Arrows and Page Up or Down move the cursor, Shift selects, Escape clears.";

/** @param {Bench} bench @param {import("./card.js").Chart} chart @param {() => void} close */
function commonTools({ app }, chart, close) {
  const savePicture = () => save(app, chart.title, "png", () => chartPicture(chart));
  return [
    iconButton("Save as PNG", MEASURE_ICONS.picture, savePicture),
    iconButton("Close chart", ICONS.close, close),
  ];
}

/** @param {Bench} bench */
export function histogramCard(bench) {
  const chart = new SpeedHistogram(bench);
  return new Card(
    chart,
    commonTools(bench, chart, () => bench.setup.show("histogram", false)),
  );
}

/** @param {Bench} bench */
export function energyCard(bench) {
  const chart = new EnergyBars(bench);
  const zero = button({
    label: "Zero here",
    title: "Count potential energy from where the bodies are now",
    kind: "small chart-action",
    onClick() {
      const here = zero.getAttribute("aria-pressed") !== "true";
      setPressed(zero, here);
      chart.setZero(here);
      card.update();
    },
  });
  setPressed(zero, false);
  const card = new Card(chart, [
    zero,
    ...commonTools(bench, chart, () => bench.setup.show("energy", false)),
  ]);
  card.element.classList.add("energy");
  card.onUpdate = () => {
    zero.hidden =
      !bench.app.room.settings.gravity.some(Boolean) &&
      zero.getAttribute("aria-pressed") !== "true";
  };
  return card;
}

/**
 * @param {Bench} bench
 * @param {import("../setup.js").Graph} graph
 * @param {import("../data/recording.js").Recording} recording
 * @param {import("./time-window.js").TimeWindow} time
 */
export function graphCard(bench, graph, recording, time) {
  const { app, setup } = bench;
  const chart = new LiveGraph(bench, graph, recording, time);
  const close = () => setup.update({ graphs: setup.graphs.filter((other) => other !== graph) });
  const clear = button({
    label: "Clear",
    title: "Clear the cursor and read live values (Escape)",
    kind: "small chart-action",
    onClick() {
      time.unpin();
      card.canvas.focus();
    },
  });
  const csv = iconButton("Save as CSV", ICONS.download, () => saveCsv(app, [graph]));
  const card = new Card(chart, [clear, csv, ...commonTools(bench, chart, close)]);
  const { canvas } = card;
  const hint = h("p", { class: "chart-hint" }, "Drag across the graph for a slope or a period.");
  card.numbers.append(hint);
  card.element.classList.add("graph");
  listenToGraph(canvas, time, (x, y) => (card.frame ? chart.tickAt(card.frame, x, y) : time.now));

  // To a screen reader the plot is a slider along time, which speaks the values where it stands.
  canvas.tabIndex = 0;
  canvas.setAttribute("role", "slider");
  canvas.setAttribute("aria-description", GRAPH_KEYS);
  card.onUpdate = ({ caption, entries }) => {
    clear.hidden = !time.mark;
    hint.hidden = time.range !== null || entries.length > HINT_ROOM;
    const wouldChatter = document.activeElement === canvas && !time.mark && !app.room.paused;
    if (wouldChatter) return;
    canvas.setAttribute("aria-valuemin", toSeconds(time.from).toFixed(3));
    canvas.setAttribute("aria-valuemax", toSeconds(time.to).toFixed(3));
    canvas.setAttribute("aria-valuenow", toSeconds(time.cursor).toFixed(3));
    canvas.setAttribute("aria-valuetext", [caption, ...entries.map(entryText)].join("; "));
  };
  card.update();
  return card;
}
