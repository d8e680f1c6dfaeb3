/** A card that lists who hit whom, slowly enough to read even in a pile. */

import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../core/text.ts";
import type { CollisionsMessage, Hit } from "../generated/protocol.ts";
import { IconButton } from "../ui/button.tsx";
import { setter } from "../ui/choices.tsx";
import { ICONS } from "../ui/icons.ts";
import type { App } from "./app.ts";

const LINES = 7;
/** Batches come four a second. One after another with more hits than this, they are a pile's. */
const CALM_BATCH = 2;
/** A pile gets one line in this time. */
const BUSY_GAP_MS = 700;

export function CollisionLog({ app, shown }: { app: App; shown: Signal<boolean> }) {
  const { connection, room } = app;
  const log = useSignal({ lines: [] as (Hit & { text: string })[], busy: false, at: -Infinity });

  function describe({ a, b }: Hit) {
    // What stands still is the one that gets hit.
    const still = a.startsWith("wall:") || room.bodies.get(a)?.fixed;
    const [striker, struck] = (still ? [b, a] : [a, b]).map((id) => room.nameOf(id));
    return t("{striker} hit {struck}", { striker, struck });
  }

  function take({ hits }: CollisionsMessage) {
    const sinceLast = performance.now() - log.value.at;
    const busy = hits.length > CALM_BATCH && sinceLast < 2 * BUSY_GAP_MS;
    if (hits.length === 0 || (busy && sinceLast < BUSY_GAP_MS)) return;
    const listed = busy ? [hits.reduce((a, b) => (b.impulse > a.impulse ? b : a))] : hits;
    const added = listed.map((hit) => ({ ...hit, text: describe(hit) })).reverse();
    log.value = {
      lines: [...added, ...log.value.lines].slice(0, LINES),
      busy,
      at: performance.now(),
    };
  }

  useLayoutEffect(() => connection.on("collisions", take), []);
  useLayoutEffect(
    () => room.on("jump", () => setter(log)({ lines: [], busy: false, at: -Infinity })),
    [],
  );
  useSignalEffect(() => void connection.send({ type: "subscribe", collisions: shown.value }));

  if (!shown.value) return null;
  const { lines, busy } = log.value;
  const { scale } = room;
  return (
    <section class="card collision-log" aria-label={t("Collision log")}>
      <div class="row spread">
        <h2 class="eyebrow">{t("Collisions")}</h2>
        <IconButton
          label={t("Close the collision log")}
          icon={ICONS.close}
          onClick={() => setter(shown)(false)}
        />
      </div>
      <ol>
        {lines.map((line) => (
          <li key={line}>
            <span class="muted number">{scale.clock(scale.ticks(line.time))}</span>
            <span class="grow">{line.text}</span>
            <span class="muted number">{scale.format(line.impulse, "N·s", 2)}</span>
          </li>
        ))}
      </ol>
      {busy && <p class="muted">{t("Too many to list: these are the hardest.")}</p>}
      {lines.length === 0 && <p class="muted">{t("Nothing has collided yet.")}</p>}
    </section>
  );
}
