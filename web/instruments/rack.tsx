/** The instruments that are out: their faces in a row, and their parts on the scene. */

import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { IconButton } from "../ui/button.tsx";
import type { View } from "../view/view.ts";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { instrumentsOf } from "./readings.ts";
import { openSettings } from "./settings.tsx";

export function InstrumentRack({ session }: { session: Session }) {
  const out = instrumentsOf(session);
  if (out.length === 0) return null;
  return (
    <section class="rack" aria-label={t("Instruments")}>
      {out.map(({ kind, instrument: { label, Face }, props }) => (
        <section key={kind} class={`instrument-card ${kind}`} aria-label={label}>
          <h2 class="eyebrow">{label}</h2>
          {session.room.can("edit") && (
            <IconButton
              label={t("Settings of {name}", { name: label })}
              icon={INSTRUMENT_ICONS.settings}
              onClick={() => openSettings(session, kind)}
            />
          )}
          <div class="instrument-face">
            <Face {...props} />
          </div>
        </section>
      ))}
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
