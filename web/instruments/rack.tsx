/** The instruments that are out: their faces in a row, and their parts on the scene. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { IconButton } from "../ui/button.tsx";
import type { View } from "../view/view.ts";
import { apparatusOf } from "./apparatus.ts";
import { INSTRUMENT_ICONS } from "./icons.ts";
import type { Kind } from "./instrument.ts";
import { instrumentsOf } from "./readings.ts";
import { openSettings } from "./settings.tsx";

const isLost = ({ room }: Session, spec: object) =>
  "body" in spec && spec.body && !("ends" in spec) && !room.bodies.has(String(spec.body));

export function InstrumentRack({
  session,
  kinds,
  children,
}: {
  session: Session;
  /** Only these, and without their settings. */
  kinds?: Kind[] | "all";
  children?: ComponentChildren;
}) {
  const out = instrumentsOf(session).filter(
    ({ instrument, props }) => !instrument.isDriven?.(props),
  );
  useLayoutEffect(() => {
    const apparatus = apparatusOf(session);
    apparatus.watchers++;
    return () => {
      apparatus.watchers--;
      apparatus.shown = null;
    };
  }, []);
  const shown = out.filter(({ kind }) => !Array.isArray(kinds) || kinds.includes(kind));
  if (shown.length === 0) return null;
  return (
    <section class="rack" aria-label={t("Instruments")}>
      {shown.map(({ kind, instrument: { label, Face }, props }) => (
        <section key={kind} class={`instrument-card ${kind}`} aria-label={label}>
          <h2 class="eyebrow">{label}</h2>
          {!kinds && session.room.can("edit") && (
            <IconButton
              label={t("Settings of {name}", { name: label })}
              icon={INSTRUMENT_ICONS.settings}
              onClick={() => openSettings(session, kind)}
            />
          )}
          <div class="instrument-face">
            {isLost(session, props.spec) ? (
              <p class="muted">{t("Its body is no longer there.")}</p>
            ) : (
              <Face {...props} />
            )}
          </div>
        </section>
      ))}
      {children}
    </section>
  );
}

export function drawInstrumentsIn(view: View, session: Session) {
  for (const layer of ["under-bodies", "instruments"] as const) {
    view.addLayer(layer, (ctx, camera) => {
      for (const { kind, instrument, props } of instrumentsOf(session)) {
        if ((kind === "tape") !== (layer === "under-bodies")) continue;
        ctx.save();
        instrument.draw?.(ctx, camera, props);
        ctx.restore();
      }
    });
  }
}
