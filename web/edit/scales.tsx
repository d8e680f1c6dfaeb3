/** Choosing a scale by name. */

import { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import type { Settings } from "../generated/protocol.ts";
import { SelectField } from "../ui/choices.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import type { Editor, Operation } from "./editor.ts";

type Named = Settings["scale"];

const DAY = 86_400;
const SCALES: [Named, string][] = [
  [{ length: 1, time: 0.001 }, t("Fast event")],
  [{ length: 1, time: 1 }, t("Bench")],
  // The Moon's orbit fits the scene, and then that of Mars.
  [{ length: 1e8, time: DAY }, t("Planet")],
  [{ length: 6e10, time: 30 * DAY }, t("Solar system")],
];
const USUAL_SIZE = [16, 9];

/** Another length brings a scene of that size: a room on Earth, or empty space. */
function editsFor({ room: { settings } }: Editor, scale: Named): Operation[] {
  if (scale.length === settings.scale.length) return [{ op: "update_world", fields: { scale } }];
  const inSpace = scale.length > 1;
  const fields = {
    scale,
    size: USUAL_SIZE.map((side) => side * scale.length),
    walls: !inSpace,
    gravity: [0, inSpace ? 0 : -9.81],
  };
  const unwanted = settings.forces.filter(
    ({ type, body }) => !body && (type === "gravitation") !== inSpace,
  );
  const attracts = settings.forces.some(({ type }) => type === "gravitation");
  return [
    ...unwanted.map(({ id }): Operation => ({ op: "remove_force", id: id as string })),
    { op: "update_world", fields },
    ...(inSpace && !attracts
      ? [{ op: "add_force", fields: { type: "gravitation" } } as const]
      : []),
  ];
}

export function ScaleChoice({ editor }: { editor: Editor }) {
  const { room } = editor;
  const { length, time } = room.settings.scale;
  const isNamed = SCALES.some(([scale]) => scale.length === length && scale.time === time);

  async function choose(scale: Named) {
    try {
      await editor.apply(editsFor(editor, scale));
    } catch (error) {
      if (!(error instanceof Refusal) || scale.length === length || room.bodies.size === 0)
        throw error;
      toast(t("These bodies are too large or too small for that scale."), "error", {
        label: t("Remove them and go on"),
        run() {
          const all = [...room.bodies.keys()].map((id): Operation => ({ op: "remove_body", id }));
          editor.apply([...all, ...editsFor(editor, scale)]).catch(toastError);
        },
      });
    }
  }

  return (
    <SelectField<Named>
      label={t("Scale")}
      value={{ length, time }}
      options={isNamed ? SCALES : [...SCALES, [{ length, time }, t("Its own")]]}
      onChange={choose}
    />
  );
}
