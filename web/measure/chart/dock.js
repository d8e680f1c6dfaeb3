/** The row of charts under the scene. */
import { button, h, iconButton, setPressed } from "../../core/dom.js";
import { theme } from "../../core/theme.js";
import { channelsOf } from "../data/channels.js";
import { Recording } from "../data/recording.js";
import { MEASURE_ICONS } from "../icons.js";
import { energyCard, graphCard, histogramCard } from "./cards.js";
import { TimeWindow } from "./time-window.js";

/** @typedef {import("../setup.js").Bench} Bench */
/** @typedef {import("../setup.js").Graph} Graph */

/** @type {Record<string, typeof energyCard>} */
const SUMMARIES = { energy: energyCard, histogram: histogramCard };
/** ms between drawings, which leaves most display frames to the scene. */
const DRAW_INTERVAL = 45;
/** On a screen this low, charts wait to be asked for. */
const LOW_SCREEN = "(max-height: 520px)";

/** @param {Bench} bench */
export function mountDock(bench) {
  const { app, setup, readouts } = bench;
  const { room, connection } = app;
  const recording = new Recording(connection);
  const time = new TimeWindow();
  /** @type {Map<Graph | string, import("./card.js").Card>} */
  const cards = new Map();
  const row = h("div", { class: "charts" });
  const zoom = [
    iconButton("Zoom in on time", MEASURE_ICONS.zoomIn, () => time.zoomIn()),
    iconButton("Zoom out on time", MEASURE_ICONS.zoomOut, () => time.zoomOut()),
  ];
  const enlarge = iconButton("Larger charts", MEASURE_ICONS.enlarge, () =>
    setPressed(enlarge, dock.classList.toggle("tall")),
  );
  const dock = h(
    "section",
    { class: "chart-dock", "aria-label": "Charts", hidden: true },
    row,
    h("div", { class: "chart-tools" }, enlarge, zoom),
  );
  const toggle = button({
    label: "Charts",
    icon: MEASURE_ICONS.graph,
    iconOnly: true,
    kind: "chart-toggle",
    onClick() {
      setOpen(dock.offsetParent === null);
      app.panels.uncover(dock);
    },
  });
  setPressed(enlarge, false);
  app.slots.dock.append(dock);
  app.slots.bottom.append(toggle);

  /** @param {boolean} open */
  function setOpen(open) {
    dock.hidden = !open;
    toggle.setAttribute("aria-expanded", String(open));
    recording.follow(open ? channelsOf(setup.graphs) : []);
    readouts.refresh();
  }

  let byLesson = true;
  function arrange() {
    const wanted = [...setup.graphs, ...Object.keys(SUMMARIES).filter((name) => setup.shows(name))];
    const added = wanted.filter((key) => !cards.has(key));
    const hadFocus = dock.contains(document.activeElement);
    for (const [key, card] of cards) if (!wanted.includes(key) && cards.delete(key)) card.remove();
    for (const key of added) {
      const card =
        typeof key === "string" ? SUMMARIES[key](bench) : graphCard(bench, key, recording, time);
      cards.set(key, card);
      row.insertBefore(card.element, row.children[wanted.indexOf(key)] ?? null);
    }
    const opens = added.length > 0 && !(byLesson && matchMedia(LOW_SCREEN).matches);
    setOpen(wanted.length > 0 && (opens || !dock.hidden));
    toggle.hidden = wanted.length === 0;
    for (const control of zoom) control.hidden = setup.graphs.length === 0;
    if (!byLesson && added.length > 0) {
      app.panels.uncover(dock);
      cards.get(added[0])?.element.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    if (hadFocus && !dock.contains(document.activeElement)) {
      (dock.hidden ? app.view.canvas : enlarge).focus();
    }
    byLesson = false;
  }

  setup.on("lesson", () => {
    for (const card of cards.values()) card.remove();
    cards.clear();
    time.startOver();
    byLesson = true;
  });
  setup.on("change", arrange);
  readouts.serve(() => {
    const histogram = setup.shows("histogram");
    return !dock.hidden && (histogram || setup.shows("energy")) && { system: true, histogram };
  });

  room.on("frame", (frame) => time.watchForRest(frame, room.paused));

  let stale = true;
  let drawnAt = 0;
  let drawnTime = 0;
  const spoil = () => {
    stale = true;
  };
  for (const source of [setup, recording, time, theme]) source.on("change", spoil);
  readouts.on("readout", spoil);
  app.view.on("draw", () => {
    if (dock.hidden || performance.now() - drawnAt < DRAW_INTERVAL) return;
    if (!stale && room.time === drawnTime) return;
    const recorded = Math.max(0, recording.lastTick);
    const now = Math.min(room.tick, recorded);
    time.advance(recording.firstValueTick, now, room.frame?.lab.rewound ? recorded : now);
    if (time.mark && Math.max(time.mark.anchor, time.mark.end) > recorded) time.unpin();
    for (const card of cards.values()) card.update();
    stale = false;
    drawnAt = performance.now();
    drawnTime = room.time;
  });
}
