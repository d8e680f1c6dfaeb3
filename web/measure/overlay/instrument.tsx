/** What the ruler and the protractor share: coming out, going away, and telling their reading. */

import { type Signal, signal } from "@preact/signals";
import type { Point } from "../../core/math.ts";
import { watch } from "../../core/observable.ts";
import type { Place } from "../../generated/protocol.ts";
import type { App } from "../../screen/app.ts";
import type { Bench } from "../index.tsx";
import type { Setup } from "../setup.ts";
import { type Handle, HandleButton } from "./handle.tsx";

interface Design {
  name: "ruler" | "protractor";
  readingLabel: string;
  handles: Handle[];
  /** Puts the handles somewhere useful. */
  lay(): void;
  /** @returns the reading */
  draw(ctx: CanvasRenderingContext2D, pixels: Point[]): string;
}

export type Instrument = Design & { reading: Signal<string>; places(): Place[] };

export function createInstrument({ room, view }: App, setup: Setup, design: Design): Instrument {
  const { name, handles, lay, draw } = design;
  // A grip only follows the others.
  const points = handles.filter(({ options }) => !options.isGrip);
  const reading = signal("");
  let laid = false;
  let sceneArrived = false;
  watch(
    () => setup.lessons,
    () => {
      laid = sceneArrived = false;
      // A scene's settings come just before its bodies.
      room.once("frame", () => {
        sceneArrived = true;
      });
    },
  );
  view.addLayer("instruments", (ctx) => {
    laid &&= setup.shows(name);
    if (!setup.shows(name) || !sceneArrived) return;
    if (!laid) {
      lay();
      for (const [index, { point, body }] of setup.places[name]?.entries() ?? [])
        points[index].place(point, body ?? undefined);
    }
    laid = true;
    const text = draw(
      ctx,
      handles.map((handle) => handle.follow()),
    );
    // It is a live region, and a moving body would keep a screen reader talking.
    if (room.paused || handles.every((handle) => !handle.body)) reading.value = text;
  });
  const places = () => points.map(({ point, body = null }) => ({ point, body }));
  return { ...design, reading, places };
}

export function Instruments({ bench: { instruments, setup } }: { bench: Bench }) {
  return instruments
    .filter(({ name }) => setup.shows(name))
    .map(({ name, handles, readingLabel, reading }) => (
      <div key={name} class="instrument">
        {handles.map((handle) => (
          <HandleButton key={handle} handle={handle} />
        ))}
        <output class="visually-hidden" aria-label={readingLabel}>
          {reading}
        </output>
      </div>
    ));
}
