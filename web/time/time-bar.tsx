/** The time bar: reset, step, play, the clock, the scrubber, where to stop, and the speed. */

import { useComputed } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { roundTo } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import { TICKS_PER_SECOND } from "../core/scale.ts";
import { t } from "../core/text.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { withKey } from "../screen/shortcuts.tsx";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/choices.tsx";
import { useWindowEvent } from "../ui/hooks.ts";
import { UnitBox, useNumberEntry } from "../ui/number-field.tsx";
import { TIME_ICONS } from "./icons.ts";
import { type Timeline, timeControls } from "./timeline.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const PAGE_KEYS: Record<string, number> = { PageUp: TICKS_PER_SECOND, PageDown: -TICKS_PER_SECOND };

export function TimeBar({ app, timeline }: { app: App; timeline: Timeline }) {
  const { room, connection, view } = app;
  const allowed = room.can("time");
  // As a signal among the children, it changes its own text and draws nothing else again.
  const clock = useComputed(() => room.scale.clock(view.tick));
  // A script may have set a speed that is not on the list.
  const speeds = [...new Set([...SPEEDS, room.speed])].sort((a, b) => a - b);
  return (
    <div class="time-bar" role="group" aria-label={t("Time controls")}>
      {allowed && <Transport session={app} timeline={timeline} />}
      <span class="clock number" role="timer" aria-label={t("Simulated time")}>
        {clock}
      </span>
      {allowed && <Scrubber room={room} timeline={timeline} />}
      {allowed && <StopAt session={app} timeline={timeline} />}
      <span class="time-note muted" role="status">
        {note(room, timeline)}
      </span>
      {allowed && (
        <Select
          label={t("Playback speed")}
          kind="speed"
          value={room.speed}
          options={speeds.map((speed) => [speed, `${formatNumber(speed)}×`])}
          onChange={(speed) => connection.request({ type: "speed", speed })}
        />
      )}
    </div>
  );
}

function note(room: Room, timeline: Timeline) {
  const { slow } = room.state;
  const [first] = timeline.history;
  if (room.paused && room.isHost)
    return first > 0 && timeline.tick === first ? t("Earlier moments are gone") : null;
  if (room.paused) return t("Paused");
  if (slow) return t("Heavy scene: {share}% of full speed", { share: Math.round(slow * 10) * 10 });
  return room.isHost || room.speed === 1
    ? null
    : t("{speed}× speed", { speed: formatNumber(room.speed) });
}

function Transport({ session, timeline }: { session: Session; timeline: Timeline }) {
  const { paused } = session.room;
  const controls = timeControls(session, timeline);
  function button(name: keyof typeof controls, looks?: Partial<ComponentProps<typeof Button>>) {
    const { label, key, run } = controls[name];
    return (
      <Button
        label={label}
        title={withKey(label, key)}
        icon={TIME_ICONS[name]}
        labelled="never"
        kind="quiet"
        onClick={run}
        {...looks}
      />
    );
  }
  return (
    <div class="transport">
      {button("reset")}
      {button("back")}
      {button(
        "play",
        paused
          ? { label: t("Play"), labelled: "wide", kind: "play primary" }
          : { label: t("Pause"), labelled: "wide", kind: "play", icon: TIME_ICONS.pause },
      )}
      {button("step")}
    </div>
  );
}

function Scrubber({ room, timeline }: { room: Room; timeline: Timeline }) {
  // Under the user's hand, its end stands still.
  const [held, setHeld] = useState<number | null>(null);
  for (const type of ["pointerup", "pointercancel", "blur"] as const) {
    useWindowEvent(type, () => setHeld(null));
  }
  const last = held ?? timeline.history[1];

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.key in PAGE_KEYS)) return;
    event.preventDefault();
    timeline.nudge(PAGE_KEYS[event.key]);
  }

  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label={t("Time")}
        aria-valuetext={room.scale.clock(timeline.tick)}
        min={0}
        max={last}
        value={timeline.tick}
        disabled={last === 0}
        onInput={({ currentTarget }) => timeline.seek(currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
        onPointerDown={() => setHeld(last)}
      />
      {room.lab.rewound && (
        <span class="run-length muted number" aria-hidden="true">
          {room.scale.clock(last)}
        </span>
      )}
    </div>
  );
}

function StopAt({ session, timeline }: { session: Session; timeline: Timeline }) {
  const { room, connection } = session;
  const { scale } = room;
  const unit = scale.gauge("s");
  const stop = room.lab.stop_at ?? null;
  const { input, problem } = useNumberEntry({
    label: t("Stop at"),
    unit,
    value: stop && roundTo(stop, unit.size / 1000),
    optional: true,
    unsigned: true,
    // A run stops on a step, and the field shows the time that results.
    async onCommit(seconds: number | null) {
      if (seconds !== null && seconds <= 0) throw new Error(t("Type a time after the start."));
      const tick = seconds && Math.max(1, Math.round(scale.ticks(seconds)));
      await connection.request({ type: "stop_at", time: tick && scale.seconds(tick) });
      // This run has passed it, and can only go back to it.
      if (tick && tick < timeline.tick) timeline.seek(tick);
    },
  });
  return (
    <div class="stop-at">
      <label for={input.id}>{t("Stop at")}</label>
      <UnitBox symbol={unit.symbol}>
        <input {...input} />
      </UnitBox>
      {problem}
    </div>
  );
}
