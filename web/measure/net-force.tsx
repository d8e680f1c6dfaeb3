/** The net force on the one body that a lesson is about, for the tug of war's board. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { pointing } from "../classroom/teams.tsx";
import { t } from "../core/text.ts";
import type { Bench } from "./index.tsx";

export function NetForce({ bench: { app, readouts } }: { bench: Bench }) {
  const { room, view } = app;
  const { focus = [] } = room.lesson;
  const id = focus.length === 1 ? focus[0] : null;
  const reading = useSignal("");
  useLayoutEffect(() => readouts.serve(() => id !== null && { bodies: [id] }), [id]);
  useLayoutEffect(
    () =>
      view.on("draw", () => {
        const body = readouts.nearest?.bodies?.find((one) => one.id === id);
        const size = room.scale.denoised(body?.values.net_force ?? 0, "N", 1e-3);
        const [x, y] = body?.vectors.acceleration ?? [0, 0];
        const side = size && x / Math.hypot(x, y);
        reading.value =
          typeof body?.values.net_force === "number"
            ? pointing(side, room.scale.format(size, "N"))
            : "";
      }),
    [id],
  );
  if (!reading.value) return null;
  return (
    <span class="net-force">
      {t("Net force")} <b class="number">{reading.value}</b>
    </span>
  );
}
