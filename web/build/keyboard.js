/** Selecting, moving, resizing and turning bodies with keys. */

import { ARROW_KEYS } from "../core/arrow-keys.js";
import { toastError } from "../core/toast.js";
import { newGesture, roundTo, SNAP_ANGLE, updateBody } from "./editor.js";

/** @typedef {import("../screen/app.js").App} App */
/** @typedef {import("./editor.js").Editor} Editor */

/** By then the canvas shows the last nudge. */
const SETTLE_MS = 1000;

/** @param {App} app */
export function mountSelectionKeys({ room, selection, shortcuts }) {
  /** @param {number} step */
  function cycle(step) {
    const ids = [...room.bodies.keys()];
    const index = ids.indexOf(selection.bodies[0]);
    const next = ids.at(index < 0 ? Math.min(0, step) : (index + step) % ids.length);
    if (next) selection.set([next]);
  }
  shortcuts.add({ key: "n", label: "Select the next body", run: () => cycle(1) });
  shortcuts.add({ key: "shift+n", label: "Select the one before", run: () => cycle(-1) });
  shortcuts.add({
    key: "mod+a",
    label: "Select all",
    run: () => selection.set([...room.bodies.keys()]),
  });
  shortcuts.add({
    key: "Escape",
    label: "Select nothing",
    applies: () => !selection.isEmpty,
    run: () => selection.clear(),
  });
}

/** @param {App} app @param {Editor} editor */
export function mountNudgeKeys({ room, selection, shortcuts, tools, camera }, editor) {
  /** @typedef {{position: number[], angle: number, radius?: number, size?: number[]}} Pose */
  /** What was last asked for: keys can come faster than the answers. @type {Map<string, Pose>} */
  const asked = new Map();
  let gesture = "";
  let timer = 0;
  const forget = () => asked.clear();
  for (const type of ["pointerdown", "focusout"]) addEventListener(type, forget);
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && forget());
  room.on("jump", forget);

  /** @param {string} key @param {string | undefined} label @param {(pose: Pose, direction: number[]) => Partial<Pose>} change */
  function add(key, label, change) {
    shortcuts.add({
      key,
      label,
      available: () => room.can("edit"),
      applies: () => tools.current?.id === "select" && selection.bodies.length > 0,
      run(event) {
        if (!event.repeat) gesture = newGesture();
        const edits = selection.present.map(({ id, x, y, angle, fields: { radius, size } }) => {
          const pose = asked.get(id) ?? { position: [x, y], angle, radius, size };
          const fields = change(pose, ARROW_KEYS[event.key]);
          asked.set(id, { ...pose, ...fields });
          return updateBody(id, fields);
        });
        editor.apply(edits, gesture).catch(toastError);
        clearTimeout(timer);
        timer = window.setTimeout(forget, SETTLE_MS);
      },
    });
  }

  const step = () => (editor.snapping ? camera.grid.fine : camera.grid.fine / 5);
  /** @param {number} value @param {number} steps */
  const moved = (value, steps) => (steps ? roundTo(value + steps * step(), step()) : value);
  /** @param {number} length @param {number} steps */
  const grown = (length, steps) => (moved(length, steps) > 0 ? moved(length, steps) : length);
  /** @param {number} sign @returns {(pose: Pose) => Partial<Pose>} */
  const turn = (sign) => (pose) => ({
    angle: (Math.round(pose.angle / SNAP_ANGLE) + sign) * SNAP_ANGLE,
  });

  add("arrows", "Move the selection", ({ position }, direction) => ({
    position: position.map((metres, axis) => moved(metres, direction[axis])),
  }));
  add("shift+arrows", "Resize the selection", ({ radius = 0, size }, [dx, dy]) =>
    size
      ? { size: [grown(size[0], dx), grown(size[1], dy)] }
      : { radius: grown(2 * radius, dx + dy) / 2 },
  );
  add("[", "Turn the selection left", turn(1));
  add("]", "Turn the selection right", turn(-1));
}
