/** The hand stopwatch. It runs by the scene's clock, so that slow motion and a pause are fair. */

import { roundTo } from "../core/math.ts";
import { t, tAs } from "../core/text.ts";
import type { Stopwatch } from "../generated/protocol.ts";
import { Button } from "../ui/button.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

function Face({ apparatus, spec: { resolution } }: Props<Stopwatch>) {
  const { room, presses } = apparatus;
  const running = presses.length === 1;
  // Each frame draws it again.
  const [start = 0, stop = running && room.frame ? room.time : start] = presses;
  const seconds = roundTo(Math.max(0, stop - start), resolution);
  return (
    <div class="row">
      <span class="digits large" role="timer" aria-label={t("Time on the stopwatch")}>
        {display(seconds, resolution, room.scale.gauge("s"))}
      </span>
      <Button
        label={running ? t("Stop") : tAs("verb", "Start")}
        kind={running ? "primary" : ""}
        onClick={() => {
          apparatus.presses = running ? [start, Math.max(start, room.time)] : [room.time];
        }}
      />
    </div>
  );
}

export const stopwatch: Instrument<Stopwatch> = {
  label: t("Stopwatch"),
  icon: INSTRUMENT_ICONS.stopwatch,
  hint: t("Click anywhere to put a stopwatch on the bench."),
  settings: [{ field: "resolution", label: t("Resolution"), unit: "s" }],
  Face,
  readings({ apparatus: { presses }, spec: { resolution } }) {
    const value = presses.length === 2 ? roundTo(presses[1] - presses[0], resolution) : null;
    return [{ name: "stopwatch", label: t("Stopwatch"), unit: "s", value }];
  },
};
