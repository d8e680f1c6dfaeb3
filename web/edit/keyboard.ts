/** Selecting, moving, resizing and turning bodies with keys. */

import { type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import { toastError } from "../ui/toast.tsx";
import { type Editor, newGesture, SNAP_ANGLE } from "./editor.ts";
import type { Placer } from "./placer.ts";
import {
  bearingFor,
  isLinked,
  moveTo,
  type Plan,
  pullAllTheWay,
  sitAt,
  slideTo,
  swingTo,
  tautHanger,
  turnTo,
} from "./plans.ts";
import type { Rig } from "./rig.ts";
import { railUnder, reshaper, seatNear } from "./seating.ts";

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

export function mountNudgeKeys(
  { room, selection, shortcuts, tools, camera }: App,
  editor: Editor,
  placer: Placer,
) {
  let gesture = "";
  let waiting = 0;

  function add(
    key: string,
    label: string,
    planFor: (bodies: Body[], direction: Point, rig: Rig) => Plan,
  ) {
    shortcuts.add({
      key,
      label,
      available: () => room.can("edit"),
      applies: () => tools.current?.id === "select" && selection.bodies.length > 0,
      async run({ key, repeat }) {
        // A held key would run ahead of the server, and go on after it is let go.
        if (repeat && waiting > 0) return;
        if (!repeat) gesture = newGesture();
        const ids = selection.bodies;
        const plan = (rig: Rig) => {
          const bodies = rig.find(ids);
          return bodies.length > 0 ? planFor(bodies, ARROW_KEYS[key], rig) : () => [];
        };
        waiting++;
        await placer.perform(plan, null, gesture).catch(toastError);
        waiting--;
      },
    });
  }

  const step = () => (editor.snapping ? camera.grid.fine : camera.grid.fine / 5);
  const moved = (value: number, steps: number) =>
    steps ? roundTo(value + steps * step(), step()) : value;
  const grown = (length: number, steps: number) =>
    moved(length, steps) > 0 ? moved(length, steps) : length;
  const turn = (sign: number) => (bodies: Body[]) =>
    turnTo(
      new Map(
        bodies.map(({ id, angle }) => [id, (Math.round(angle / SNAP_ANGLE) + sign) * SNAP_ANGLE]),
      ),
    );

  add("arrows", t("Move the selection"), (bodies, [dx, dy], rig) => {
    const [lead] = bodies;
    const to: Point = [moved(lead.x, dx), moved(lead.y, dy)];
    const leads = bodies.length === 1 && !editor.movesAlone;
    const hanger = leads && tautHanger(rig, lead, [lead.x, lead.y]);
    if (hanger) return swingTo(lead.id, bearingFor(hanger, to));
    const ids = bodies.map(({ id }) => id);
    if (leads && isLinked(rig, lead)) {
      return (at) => at.find(ids).flatMap((body) => pullAllTheWay(at, body, to, room.scale));
    }
    const freely = moveTo(ids, lead.id, to, editor.movesAlone);
    if (!leads || lead.fixed) return freely;
    // Left and right go along a track, and up and down leave it.
    if (railUnder(rig.bodies, lead)) return (dx && slideTo(rig, lead, to)) || freely;
    const seat = seatNear(rig.bodies, { ...lead, x: to[0], y: to[1] }, 0);
    return seat ? sitAt(lead.id, seat) : freely;
  });
  add("shift+arrows", t("Resize the selection"), (bodies, steps, rig) => {
    const around = room.atStart ? rig.bodies : new Map();
    const edits = bodies.flatMap((body) =>
      reshaper(around, body)(body.shape.grown(body.fields, steps, grown)),
    );
    return Object.assign(() => edits, { lasts: true });
  });
  add("[", t("Turn the selection left"), turn(1));
  add("]", t("Turn the selection right"), turn(-1));
}
