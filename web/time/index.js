/** The time bar: reset, step, play, the clock, the scrubber and the speed. */
import { button, h, icon, setOptions, setText } from "../core/dom.js";
import { follow } from "../core/session.js";
import { formatTick } from "../core/ticks.js";
import { TIME_ICONS } from "./icons.js";
import { Scrubber } from "./scrubber.js";

/** @typedef {import("../screen/app.js").App} App */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** @param {App} app */
export function mount(app) {
  const { connection, room } = app;
  const scrubber = new Scrubber(connection);
  const transport = createTransport(app, scrubber);
  const speed = createSpeedChoice(app);
  const clock = h("span", { class: "clock number", role: "timer", "aria-label": "Simulated time" });
  const note = h("span", { class: "time-note muted", role: "status" });
  const bar = h(
    "div",
    { class: "time-bar", role: "group", "aria-label": "Time controls" },
    transport,
    clock,
    scrubber.element,
    note,
    speed,
  );
  app.slots.bottom.prepend(bar);

  function showState() {
    const allowed = room.can("time");
    for (const control of [transport, scrubber.element, speed]) control.hidden = !allowed;
    const { slow } = room.state;
    if (room.paused) setText(note, allowed ? "" : "Paused");
    else if (slow) setText(note, `Heavy scene: ${Math.round(slow * 10) * 10}% of full speed`);
    else setText(note, allowed || room.speed === 1 ? "" : `${room.speed}× speed`);
  }

  follow(app, showState);
  connection.on("frame", (frame) => scrubber.show(frame.tick, frame.lab.history));
  app.view.on("draw", () => setText(clock, formatTick(room.tick)));
}

/** The four buttons and their keys. @param {App} app @param {Scrubber} scrubber */
function createTransport(app, scrubber) {
  const { connection, room, shortcuts } = app;
  /** @param {string} label @param {string} key @param {string} pathData @param {() => unknown} run */
  function control(label, key, pathData, run) {
    shortcuts.add({ key, label, run, available: () => room.can("time") });
    const title = `${label} (${key === " " ? "Space" : key.toUpperCase()})`;
    return button({ label, title, icon: pathData, iconOnly: true, kind: "quiet", onClick: run });
  }

  const reset = control("Reset", "r", TIME_ICONS.reset, () => connection.send({ type: "reset" }));
  const back = control("Step back", ",", TIME_ICONS.back, () => scrubber.nudge(-1));
  const play = control("Play or pause", " ", TIME_ICONS.play, () =>
    connection.send({ type: "pause", paused: !room.paused }),
  );
  const step = control("Step forward", ".", TIME_ICONS.step, () =>
    connection.send({ type: "step", steps: 1 }),
  );

  /** @type {boolean | undefined} */
  let shownPaused;
  function showState() {
    // Replacing the button's content under a held pointer would swallow its click.
    if (room.paused === shownPaused) return;
    shownPaused = room.paused;
    const label = room.paused ? "Play" : "Pause";
    play.className = room.paused ? "button play primary" : "button play";
    play.setAttribute("aria-label", label);
    play.replaceChildren(
      icon(room.paused ? TIME_ICONS.play : TIME_ICONS.pause),
      h("span", { class: "wide-only" }, label),
    );
  }

  follow(app, showState);
  return h("div", { class: "transport" }, reset, back, play, step);
}

/** @param {App} app */
function createSpeedChoice(app) {
  const { connection, room } = app;
  const select = h("select", { class: "input speed", "aria-label": "Playback speed" });
  let byPointer = false;
  for (const type of ["pointerdown", "keyup"]) {
    select.addEventListener(type, () => {
      byPointer = type === "pointerdown";
    });
  }
  select.addEventListener("change", () => {
    connection.send({ type: "speed", speed: Number(select.value) });
    // A list keeps every key for itself, and Space should play next.
    if (byPointer) select.blur();
  });

  /** @type {number | undefined} */
  let shown;
  function showState() {
    if (room.speed === shown) return;
    shown = room.speed;
    // A script may have set a speed that is not on the list.
    const speeds = [...new Set([...SPEEDS, room.speed])].sort((a, b) => a - b);
    setOptions(
      select,
      speeds.map((speed) => [String(speed), `${speed}×`]),
    );
    select.value = String(room.speed);
  }

  follow(app, showState);
  return select;
}
