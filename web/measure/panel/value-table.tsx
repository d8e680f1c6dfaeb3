/** Every quantity of the selected bodies as a text table, which a screen reader can walk through. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { ReadoutReply } from "../../generated/protocol.ts";
import { ofBody, ofJoint, SYSTEM, subjectName } from "../data/channels.ts";
import type { Bench } from "../index.tsx";
import { WITH_ZERO } from "../setup.ts";

/** With the marked bodies, this stays within the 64 that one readout holds. */
const MAX_COLUMNS = 32;
/** ms. While the world runs, faster digits could not be read. */
const RUNNING_INTERVAL = 250;

/** The selection, or else what the lesson is about, or else the whole system. */
function subjectsOf({ app: { selection }, setup }: Bench) {
  if (selection.joint) return [ofJoint(selection.joint)];
  const ids = selection.bodies.length > 0 ? selection.bodies : setup.picked ? setup.marked : [];
  return ids.length > 0 ? ids.slice(0, MAX_COLUMNS).map(ofBody) : [SYSTEM];
}

export function ValueTable({ bench }: { bench: Bench }) {
  const { app, readouts, catalog } = bench;
  const { room, selection, view } = app;
  const subjects = subjectsOf(bench);
  const readout = useSignal<ReadoutReply | undefined>(undefined);

  useLayoutEffect(
    () =>
      readouts.serve(() => {
        const all = subjectsOf(bench);
        return {
          bodies: all.flatMap(({ body }) => body ?? []),
          joints: all.flatMap(({ joint }) => joint ?? []),
          system: all[0] === SYSTEM,
        };
      }),
    [],
  );
  useLayoutEffect(() => {
    let shownAt = -Infinity;
    return view.on("draw", () => {
      if (!room.paused && performance.now() - shownAt < RUNNING_INTERVAL) return;
      shownAt = performance.now();
      readout.value = readouts.nearest;
    });
  }, []);

  const { bodies, joints, system, weight } = readout.value ?? {};
  const [x, y] = bench.setup.energyZero ?? [0, 0];
  const columns = subjects.map(({ body, joint }) => {
    const own = bodies?.find(({ id }) => id === body);
    const values = body
      ? own?.values
      : joint
        ? joints?.find(({ id }) => id === joint)?.values
        : system;
    const [weightX, weightY] = (body ? own?.forces.weight : weight) ?? [0, 0];
    return (name: string) =>
      (values?.[name] ?? NaN) + (WITH_ZERO.includes(name) ? weightX * x + weightY * y : 0);
  });
  const tensions = joints?.find(({ id }) => id === selection.joint)?.tensions ?? [];
  return (
    <>
      <div class="value-table" role="group" aria-label={t("Values")} tabIndex={0}>
        <table class="table" aria-label={t("Present values")}>
          <thead>
            <tr>
              <th scope="col">{t("Quantity")}</th>
              {subjects.map((subject, index) => (
                <th key={index} scope="col" class="number">
                  {subjectName(room, subject)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {catalog.offered(subjects[0]).map(({ name, label, unit }) => (
              <tr key={name}>
                <th scope="row">{label}</th>
                {columns.map((valueFor, index) => (
                  <td key={index} class="number">
                    {room.scale.reading(valueFor(name), unit)}
                  </td>
                ))}
              </tr>
            ))}
            {tensions.length > 1 &&
              tensions.map((tension, index) => (
                <tr key={index}>
                  <th scope="row">{t("Tension in span {number}", { number: index + 1 })}</th>
                  <td class="number">{room.scale.reading(tension, "N")}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      {selection.isEmpty && <p class="muted">{t("Select bodies or a joint to see theirs.")}</p>}
    </>
  );
}
