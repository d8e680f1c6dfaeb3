/** The simple view of a room that one runs oneself: the scene, sliders, Play and instruments. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Kind } from "../instruments/instrument.ts";
import { pullIfRead } from "../instruments/meter.tsx";
import { drawInstrumentsIn, InstrumentRack } from "../instruments/rack.tsx";
import { Slider } from "../lesson/sliders.tsx";
import { command, type Session } from "../room/session.ts";
import { SpokenScene } from "../spoken/index.tsx";
import { TIME_ICONS } from "../time/icons.ts";
import { Button } from "../ui/button.tsx";
import { View } from "../view/view.ts";

interface WorkbenchProps {
  session: Session;
  /** The parameters that can be moved. By default all that are not hidden. */
  sliders?: string[];
  /** Those that get a face. By default all that are out. */
  instruments?: Kind[];
  /** A run pauses itself then, and Play starts the next. */
  seconds?: number | null;
  /** Stands above the sliders. */
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

export function Workbench(props: WorkbenchProps) {
  const { session, sliders, instruments, seconds = null, lead, children } = props;
  const { connection, room } = session;
  const { parameters, size } = room.settings;
  const movable = parameters.filter(({ name, hidden }) => sliders?.includes(name) ?? !hidden);
  useLayoutEffect(() => {
    if (room.isHost) connection.send({ type: "stop_at", time: seconds });
  }, [connection.status, room.isHost, seconds]);
  return (
    <div class="workbench">
      <div class="workbench-scene" style={{ "--shape": size[1] / size[0] }}>
        <Scene key={connection.code} session={session} />
        <SpokenScene session={session} />
      </div>
      <div class="workbench-controls">
        {lead}
        {movable.length > 0 && (
          <div class="sliders" role="group" aria-label={t("Sliders")}>
            {movable.map((parameter) => (
              <Slider key={parameter.name} session={session} parameter={parameter} plain />
            ))}
          </div>
        )}
        <RunButtons session={session} seconds={seconds} />
        <InstrumentRack key={connection.code} session={session} kinds={instruments ?? "all"} />
        {children}
      </div>
    </div>
  );
}

function Scene({ session }: { session: Session }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const view = new View(session.room, { compact: true });
    drawInstrumentsIn(view, session);
    return view.attach(canvas.current as HTMLCanvasElement);
  }, []);
  return <canvas ref={canvas} role="img" aria-label={t("Live view of your experiment")} />;
}

/** Whether a run of so many seconds is over. Whatever asks is drawn again with each frame. */
export const hasEnded = ({ room }: Session, seconds: number | null) =>
  seconds !== null && (room.frame?.tick ?? 0) >= Math.round(room.scale.ticks(seconds));

function RunButtons({ session, seconds }: { session: Session; seconds: number | null }) {
  const { room } = session;
  const tick = room.frame?.tick ?? 0;
  const isOver = room.paused && hasEnded(session, seconds);

  async function toggle() {
    const paused = !room.paused;
    if (isOver) await command(session, { type: "reset" });
    if (!paused && (isOver || tick === 0)) await pullIfRead(session);
    command(session, { type: "pause", paused });
  }

  return (
    <div class="row run-buttons">
      <Button
        label={isOver ? t("Run again") : room.paused ? t("Play") : t("Pause")}
        icon={room.paused ? TIME_ICONS.play : TIME_ICONS.pause}
        kind={room.paused && !isOver ? "primary" : ""}
        onClick={toggle}
      />
      <Button
        label={t("Reset")}
        icon={TIME_ICONS.reset}
        labelled="never"
        onClick={() => command(session, { type: "reset" })}
      />
      <span class="run-clock number">
        <span role="timer" aria-label={t("Time")}>
          {room.scale.clock(tick)}
        </span>
        {seconds !== null && (
          <progress aria-hidden="true" value={room.scale.seconds(tick) / seconds} />
        )}
      </span>
    </div>
  );
}
