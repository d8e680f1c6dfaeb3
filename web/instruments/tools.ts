/** The tools that put apparatus on the bench, and moving it with Select while building. */

import { drawLabel, strokeLine } from "../canvas/draw.ts";
import { distanceBetween, distanceToLine, midpoint, type Point, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer, Tool } from "../screen/tools.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { decade, type Kind } from "./instrument.ts";
import { INSTRUMENTS } from "./readings.ts";
import { endsOf } from "./rule.tsx";
import { setGates, setInstrument } from "./settings.tsx";

type Ends = [Point, Point];

/** A rule lies along a body that is so many times as long as it is thick. */
const BEAM_SLENDERNESS = 4;

export function mountInstrumentTools(app: App, editor: Editor) {
  const { room, tools, camera } = app;

  function add(kind: Kind, press: Tool["press"], label = INSTRUMENTS[kind].label) {
    const { icon, hint } = INSTRUMENTS[kind];
    tools.add({ id: kind, label, icon, hint, press, group: "instruments", cursor: "crosshair" });
  }
  const put = (kind: Kind, spec: object) => setInstrument(app, kind, spec).catch(toastError);

  /** @param usual the way from a click to the other end, in squares of the grid */
  const line =
    (usual: Point, make: (ends: Ends) => unknown) =>
    (start: Pointer): Drag => {
      const from = editor.snap(start);
      let to = from.map((part, axis) => part + usual[axis] * camera.grid.strong) as Point;
      return {
        move(pointer) {
          if (pointer.dragged && distanceBetween(from, editor.snap(pointer)) > 0)
            to = editor.snap(pointer);
        },
        up: () => make([from, to]),
        draw(ctx) {
          const [a, b] = [camera.toScreen(from), camera.toScreen(to)];
          strokeLine(ctx, a, b, { color: theme.colors.focus, width: 3 });
          drawLabel(ctx, room.scale.format(distanceBetween(from, to), "m"), b[0], b[1] - 18);
        },
      };
    };

  function addGate(ends: Ends) {
    setGates(app, [...room.settings.gates, { id: null, ends }]).catch(toastError);
  }

  function addRule(ends: Ends) {
    const free = [...room.bodies.values()].filter(({ fixed }) => !fixed);
    const beam = free.find(({ outline: { width, height } }, index) => {
      const isSlender = Math.max(width / height, height / width) >= BEAM_SLENDERNESS;
      return isSlender && ends.every((end) => free[index].distanceTo(...end) <= camera.grid.fine);
    });
    const [nearest] = free
      .filter((body) => body !== beam)
      .sort((a, b) => distanceToLine([a.x, a.y], ends) - distanceToLine([b.x, b.y], ends));
    put("rule", {
      ends: beam ? ends.map((end) => beam.toLocal(end)) : ends,
      on: beam?.id ?? null,
      body: nearest?.id ?? null,
      resolution: decade(distanceBetween(...ends) / 200),
    });
  }

  add("timer", line([0, 2], addGate), t("Light gate"));
  add("stopwatch", () => ({
    up: () => put("stopwatch", { resolution: decade(room.scale.time / 100) }),
  }));
  add("rule", line([0, -5], addRule));
  for (const kind of ["tape", "meter", "masses"] as const) {
    add(kind, ({ x, y, slack }) => ({
      up() {
        const body = room.bodyAt(x, y, 2 * slack, ({ fixed }) => !fixed);
        if (body) put(kind, INSTRUMENTS[kind].forBody?.(body, room) ?? {});
        else toast(INSTRUMENTS[kind].hint);
      },
    }));
  }

  /** By one end, or as a whole. @param fieldsFor gives the world's new settings */
  function move(start: Pointer, ends: Ends, fieldsFor: (ends: Ends) => Record<string, unknown>) {
    if (distanceToLine([start.x, start.y], ends) > start.slack) return null;
    const held = ends.findIndex((end) => distanceBetween(end, [start.x, start.y]) <= start.slack);
    return editor.drag(({ x, y }) => {
      const shift = editor.snap({ x: x - start.x, y: y - start.y });
      const moved = ends.map((end, index) =>
        held < 0 || held === index
          ? end.map((part, axis) => roundTo(part + shift[axis], editor.step / 1e6))
          : end,
      ) as Ends;
      const caption = room.scale.formatPoint(held < 0 ? midpoint(...moved) : moved[held]);
      const isLine = distanceBetween(...moved) > 0;
      return { edits: isLine ? [{ op: "update_world", fields: fieldsFor(moved) }] : [], caption };
    });
  }

  editor.movables.push((start) => {
    const { settings, lesson } = room;
    const drags = settings.gates.map(
      (gate) => () =>
        move(start, gate.ends, (ends) => ({
          gates: settings.gates.map((other) => (other === gate ? { ...gate, ends } : other)),
        })),
    );
    const rule = lesson.instruments?.rule;
    // One on a beam goes with the beam.
    if (rule && !rule.on) {
      drags.push(() =>
        move(start, endsOf(rule, room) as Ends, (ends) => ({
          lesson: { ...lesson, instruments: { ...lesson.instruments, rule: { ...rule, ends } } },
        })),
      );
    }
    return drags.reduce<Drag | null>((found, next) => found ?? next(), null);
  });
}
