/** A card that lists the run's collisions. A line shows its hit. */

import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { Hits, LoggedHit } from "../../generated/protocol.ts";
import type { App } from "../../screen/app.ts";
import type { Timeline } from "../../time/timeline.ts";
import { IconButton } from "../../ui/button.tsx";
import { setter } from "../../ui/choices.tsx";
import { ICONS } from "../../ui/icons.ts";
import { colorOf } from "../../view/bodies.ts";
import { Watcher } from "../data/watcher.ts";
import { drawHit, drawNames } from "./marks.ts";

/** ms. Slowly enough to read, even in a pile. */
const INTERVAL = 400;

interface LogProps {
  app: App;
  timeline: Timeline;
  shown: Signal<boolean>;
}

const keyOf = ({ time, a, b }: LoggedHit) => JSON.stringify([time, a, b]);

export const CollisionLog = (props: LogProps) => (props.shown.value ? <Log {...props} /> : null);

function Log({ app, timeline, shown }: LogProps) {
  const { connection, room, view } = app;
  const log = useSignal<{ hits: LoggedHit[]; whole: boolean } | null>(null);
  const chosen = useSignal("");
  const pointed = useSignal("");

  useLayoutEffect(() => {
    const watcher = new Watcher<Hits>(
      connection,
      INTERVAL,
      (cursor) => ({ type: "hits", cursor }),
      (reply) => {
        if (reply.hits) log.value = { hits: reply.hits.reverse(), whole: reply.whole };
      },
    );
    watcher.poke();
    const stops = [
      watcher.stop,
      view.addLayer("hits", (ctx) => {
        const hits = log.value?.hits ?? [];
        const hit = hits.find((one) => keyOf(one) === (pointed.value || chosen.value));
        if (hit) drawHit(ctx, app, hit);
        drawNames(ctx, app, hits, hit);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);

  function choose(hit: LoggedHit) {
    const isShowing = chosen.value === keyOf(hit) && (room.tick === hit.tick || !room.can("time"));
    chosen.value = isShowing ? "" : keyOf(hit);
    if (!isShowing && room.can("time")) timeline.seek(hit.tick);
  }

  const { scale } = room;
  const { hits = [], whole } = log.value ?? {};
  const now = room.lab.rewound ? timeline.tick : Infinity;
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
        {hits.map((hit) => (
          <li key={keyOf(hit)}>
            <button
              type="button"
              class={hit.tick > now ? "later" : undefined}
              title={t("Show this collision")}
              aria-pressed={chosen.value === keyOf(hit)}
              onClick={() => choose(hit)}
              onPointerEnter={() => setter(pointed)(keyOf(hit))}
              onPointerLeave={() => setter(pointed)("")}
            >
              <span class="muted number">{scale.clock(scale.ticks(hit.time))}</span>{" "}
              <Pair app={app} hit={hit} />{" "}
              <span class="muted number">{scale.reading(hit.impulse ?? NaN, "N·s", 3)}</span>
            </button>
          </li>
        ))}
      </ol>
      {whole === false && (
        <p class="muted">
          {hits.length > 0
            ? t("Not all of the run’s collisions are listed.")
            : t("The start of this run is not on record.")}
        </p>
      )}
      {whole && hits.length === 0 && <p class="muted">{t("Nothing has collided yet.")}</p>}
    </section>
  );
}

/** A collision has no striker: each hits the other. What cannot move is named last. */
function Pair({ app: { room }, hit: { a, b } }: { app: App; hit: LoggedHit }) {
  const ids = a.startsWith("wall:") || room.bodies.get(a)?.fixed ? [b, a] : [a, b];
  const [first, second] = ids.map((id) => room.nameOf(id));
  const bodies = ids.flatMap((id) => room.bodies.get(id) ?? []);
  return (
    <>
      <span class="swatches">
        {bodies.map((body) => (
          <span key={body.id} class="swatch" style={{ "--swatch": colorOf(body) }} />
        ))}
      </span>
      <span class="grow">{t("{first} and {second}", { first, second })}</span>
    </>
  );
}
