/** Selecting, moving, resizing and turning bodies with keys. */

import { type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { BodySpec } from "../generated/protocol.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import type { App } from "../screen/app.ts";
import { SHAPES } from "../shapes/index.ts";
import { toastError } from "../ui/toast.tsx";
import { type Editor, newGesture, SNAP_ANGLE, updateBody } from "./editor.ts";

/** By then the canvas shows the last nudge. */
const SETTLE_MS = 1000;

export function mountSelectionKeys({ room, selection, shortcuts }: App) {
  function cycle(step: number) {
    const ids = [...room.bodies.keys()];
    const index = ids.indexOf(selection.bodies[0]);
    const next = ids[((index < 0 ? Math.min(0, step) : index + step) + ids.length) % ids.length];
    if (next) selection.set([next]);
  }
  shortcuts.add({ key: "n", label: t("Select the next body"), run: () => cycle(1) });
  shortcuts.add({ key: "shift+n", label: t("Select the one before"), run: () => cycle(-1) });
  shortcuts.add({
    key: "mod+a",
    label: t("Select all"),
    run: () => selection.set([...room.bodies.keys()]),
  });
  shortcuts.add({
    key: "Escape",
    label: t("Select nothing"),
    applies: () => !selection.isEmpty,
    run: () => selection.clear(),
  });
}

export function mountNudgeKeys({ room, selection, shortcuts, tools, camera }: App, editor: Editor) {
  /** What was last asked for: keys can come faster than the answers. */
  const asked: Map<string, BodySpec> = new Map();
  let gesture = "";
  let timer = 0;
  const forget = () => asked.clear();
  for (const type of ["pointerdown", "focusout"]) addEventListener(type, forget);
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && forget());
  room.on("jump", forget);

  function add(
    key: string,
    label: string,
    change: (pose: BodySpec, direction: Point) => Partial<BodySpec>,
  ) {
    shortcuts.add({
      key,
      label,
      available: () => room.can("edit"),
      applies: () => tools.current?.id === "select" && selection.bodies.length > 0,
      run(event) {
        if (!event.repeat) gesture = newGesture();
        const edits = selection.present.map(({ id, x, y, angle, fields: known }) => {
          const pose = asked.get(id) ?? { ...known, position: [x, y], angle };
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
  const moved = (value: number, steps: number) =>
    steps ? roundTo(value + steps * step(), step()) : value;
  const grown = (length: number, steps: number) =>
    moved(length, steps) > 0 ? moved(length, steps) : length;
  const turn =
    (sign: number): ((pose: BodySpec) => Partial<BodySpec>) =>
    (pose) => ({
      angle: (Math.round(pose.angle / SNAP_ANGLE) + sign) * SNAP_ANGLE,
    });

  add("arrows", t("Move the selection"), ({ position: [x, y] }, [dx, dy]) => ({
    position: [moved(x, dx), moved(y, dy)],
  }));
  add("shift+arrows", t("Resize the selection"), (pose, steps) =>
    SHAPES[pose.shape].grown(pose, steps, grown),
  );
  add("[", t("Turn the selection left"), turn(1));
  add("]", t("Turn the selection right"), turn(-1));
}
