/** Labelled arrows for velocity, acceleration and momentum, and the free-body diagram. */

import { watch } from "../../core/observable.ts";
import { t } from "../../core/text.ts";
import { theme, VELOCITY_SERIES } from "../../core/theme.ts";
import { FORCES } from "../../forces/index.ts";
import type { BodyReadout, ReadoutReply } from "../../generated/protocol.ts";
import type { Room } from "../../room/room.ts";
import type { Bench } from "../index.tsx";
import { ARROWS } from "../setup.ts";
import { ArrowScale } from "./arrow-scale.ts";
import { drawDiagram } from "./diagram.ts";

type Kind = keyof typeof ARROWS;

/** Names and series colours. */
const STYLES: Record<string, [string, number]> = {
  velocity: ["v", VELOCITY_SERIES],
  acceleration: ["a", 4],
  momentum: ["p", 3],
  weight: [t("Weight"), 0],
  normal: [t("Normal"), 5],
  friction: [t("Friction"), 1],
  tension: [t("Tension"), 3],
  spring: [t("Spring"), 3],
  wind: [t("Wind"), 1],
  drag: [t("Drag"), 6],
  applied: [t("Applied"), 4],
};
const UNITS: Record<Kind, string> = {
  velocity: "m/s",
  acceleration: "m/s²",
  momentum: "kg·m/s",
  forces: "N",
};

/** The unit length, as a share of the shorter side of the view. */
const UNIT_SHARE = 0.22;
/** In unit lengths. A longer arrow, as in an impact, is cut short and dashed. */
const MAX_LENGTH = 2.2;
/** Pixels. */
const MIN_LENGTH = 1.5;
const MIN_UNIT = 48;

const vectorsOf = (body: BodyReadout, kind: Kind) =>
  kind === "forces" ? body.forces : { [kind]: body.vectors[kind] };

function longest(bodies: BodyReadout[], kind: Kind) {
  const vectors = bodies.flatMap((body) => Object.values(vectorsOf(body, kind)));
  return Math.max(0, ...vectors.map((vector) => Math.hypot(...vector)));
}

/** Values to expect before anything has moved, from the scene's size, gravity and wind. */
function typicalValues(
  { settings: { size, gravity, wind }, scale }: Room,
  bodies: BodyReadout[],
): Record<Kind, number> {
  const g = Math.hypot(...gravity);
  const masses = bodies.map(({ fields }) => fields.mass ?? 1);
  const heaviest = Math.max(...masses);
  const velocity = Math.sqrt(g * size[1]) / 2 || size[0] / 5 / scale.time;
  // At another scale than the everyday one, a few newtons of wind say nothing.
  const push = scale.length === 1 && scale.time === 1 ? wind.force : 0;
  const unitAcceleration = scale.length / scale.time ** 2;
  const acceleration = g || push / Math.min(...masses) || unitAcceleration;
  const forces = g * heaviest || push || Math.min(...masses) * unitAcceleration;
  return { velocity, acceleration, momentum: velocity * heaviest, forces };
}

export function mountVectors({ app, setup, readouts }: Bench) {
  const { room } = app;
  const kinds = Object.keys(ARROWS) as Kind[];
  const shownKinds = () => kinds.filter((kind) => setup.shows(kind));
  const freshScales = () => Object.fromEntries(kinds.map((kind) => [kind, new ArrowScale()]));
  let scales = freshScales();
  let observedTick = -1;

  const markedIn = (readout: ReadoutReply | undefined) =>
    readout?.bodies?.filter(({ id }) => setup.marked.includes(id)) ?? [];

  readouts.serve(() => shownKinds().length > 0 && { bodies: setup.marked });
  readouts.on("readout", (readout) => {
    if (readout.tick === observedTick || markedIn(readout).length === 0) return;
    observedTick = readout.tick;
    for (const kind of kinds)
      scales[kind].observe(
        longest(markedIn(readout), kind),
        readout.tick,
        room.scale.gauge(UNITS[kind]),
      );
  });
  watch(
    () => setup.lessons,
    () => {
      scales = freshScales();
      observedTick = -1;
    },
  );

  /** A spring may push, which nobody calls tension. */
  const hangsOnSprings = (id: string) =>
    [...room.joints.values()].every(
      ({ a, b, type }) => type === "spring" || (a !== id && b !== id),
    );

  function styleOf(name: string, { id, fields }: BodyReadout): [string, number] {
    // The scene's forces are summed with the body's own, if it has one.
    const [first, ...others] = room.settings.forces;
    if (name === "applied" && first && others.length === 0 && !fields.force.some(Boolean)) {
      return [first.label ?? FORCES[first.type].name, STYLES.weight[1]];
    }
    return STYLES[name === "tension" && hangsOnSprings(id) ? "spring" : name];
  }

  /** The arrows of the moment being drawn, in pixels. */
  function* arrows(unitLength: number) {
    const moment = readouts.drawn;
    const bodies = markedIn(moment?.after);
    if (!moment || bodies.length === 0) return;
    const typical = typicalValues(room, bodies);
    for (const kind of shownKinds()) {
      // Velocity is fitted at once when it is typed in; forces may be caught in an impact.
      const steady = room.paused && (kind === "velocity" || kind === "momentum");
      const unit = scales[kind].unit(typical[kind], steady ? longest(bodies, kind) : 0);
      for (const body of bodies) {
        const earlier = vectorsOf(
          moment.before.bodies?.find(({ id }) => id === body.id) ?? body,
          kind,
        );
        for (const [name, vector] of Object.entries(vectorsOf(body, kind))) {
          const [x, y] = earlier[name].map((part, i) => part + moment.share * (vector[i] - part));
          const size = Math.hypot(x, y);
          const length = Math.min(size / unit, MAX_LENGTH) * unitLength;
          if (length < MIN_LENGTH) continue;
          const [symbol, series] = styleOf(name, body);
          yield {
            id: body.id,
            direction: Math.atan2(-y, x),
            length,
            color: theme.colors.series[series],
            dashed: size / unit > MAX_LENGTH,
            text: `${symbol}${kind === "forces" ? "" : " ="} ${room.scale.reading(size, UNITS[kind], 3)}`,
          };
        }
      }
    }
  }

  app.view.addLayer("vectors", (ctx, camera) => {
    const unitLength =
      Math.max(MIN_UNIT, UNIT_SHARE * Math.min(camera.width, camera.height)) * setup.arrowSize;
    drawDiagram(ctx, app, [...arrows(unitLength)], setup.marked);
  });
}
