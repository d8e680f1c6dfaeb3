/** Labelled arrows for velocity, acceleration and momentum, and the free-body diagram. */

import { theme, VELOCITY_SERIES } from "../../core/theme.ts";
import type { BodyReadout, ReadoutReply } from "../../generated/protocol.ts";
import type { Room } from "../../room/room.ts";
import type { Bench } from "../index.tsx";
import { ARROWS } from "../setup.ts";
import { ArrowScale } from "./arrow-scale.ts";
import { type Arrow, drawDiagram } from "./diagram.ts";
import { digitsFor, forceStyles } from "./forces.ts";
import { withJoinedForces } from "./joined-forces.ts";

type Kind = keyof typeof ARROWS;

/** Symbols and series colours. */
const STYLES = {
  velocity: ["v =", VELOCITY_SERIES],
  acceleration: ["a =", 4],
  momentum: ["p =", 3],
} as const;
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
/** In unit lengths. A force this small is still named, though its arrow cannot be seen. */
const LEAST_FORCE = 1e-3;
/** Pixels. */
const MIN_LENGTH = 1.5;
const MIN_UNIT = 48;

/** Each vector of a kind, with the arm from the body's centre to where it acts. */
function vectorsOf({ named_forces, vectors, fields: { position } }: BodyReadout, kind: Kind) {
  // One that is withheld gets no arrow.
  if (kind !== "forces") return [{ key: "", vector: vectors[kind] ?? [0, 0], arm: [0, 0] }];
  const keys = named_forces.map(({ name, source }) => `${name} ${source}`);
  return named_forces.map(({ vector, point }, index) => ({
    // One rope or one body may act at several points.
    key: `${keys[index]} ${index - keys.indexOf(keys[index])}`,
    vector,
    arm: point.map((part, i) => part - position[i]),
  }));
}

/** Those of one readout, a share of the way to what they are in another. */
function blended(body: BodyReadout, other: BodyReadout, kind: Kind, share: number) {
  const others = vectorsOf(other, kind);
  const mix = (from: number[], to: number[]) =>
    from.map((part, i) => part + share * (to[i] - part));
  return vectorsOf(body, kind).map((own) => {
    const { vector, arm } = others.find(({ key }) => key === own.key) ?? own;
    return { vector: mix(own.vector, vector), arm: mix(own.arm, arm) };
  });
}

function longest(bodies: BodyReadout[], kind: Kind) {
  const all = bodies.flatMap((body) => vectorsOf(body, kind));
  return Math.max(0, ...all.map(({ vector }) => Math.hypot(...vector)));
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

export function mountVectors({ app, setup, readouts, trailBoxes }: Bench) {
  const { room } = app;
  const kinds = Object.keys(ARROWS) as Kind[];
  const shownKinds = () => kinds.filter((kind) => setup.shows(kind));
  const freshScales = () => Object.fromEntries(kinds.map((kind) => [kind, new ArrowScale()]));
  let scales = freshScales();
  let observed = { tick: -1, expected: "" };

  const markedIn = (readout: ReadoutReply | undefined) =>
    readout?.bodies
      ?.filter(({ id }) => setup.marked.includes(id))
      .map((body) => withJoinedForces(room, body)) ?? [];

  readouts.serve(() => shownKinds().length > 0 && { bodies: setup.marked });
  readouts.on("readout", (readout) => {
    if (markedIn(readout).length === 0) return;
    // What was learnt of another run, or of other masses, says nothing of these.
    const expected = JSON.stringify([setup.lessons, typicalValues(room, markedIn(readout))]);
    if (readout.tick === 0 || expected !== observed.expected) scales = freshScales();
    else if (readout.tick === observed.tick) return;
    observed = { tick: readout.tick, expected };
    for (const kind of kinds)
      scales[kind].observe(
        longest(markedIn(readout), kind),
        readout.tick,
        room.scale.gauge(UNITS[kind]),
      );
  });

  /** The arrows of the moment being drawn, in pixels. */
  function* arrows(unitLength: number): Generator<Arrow> {
    const moment = readouts.drawn;
    const bodies = markedIn(readouts.nearest);
    if (!moment || bodies.length === 0) return;
    const farther = readouts.nearest === moment.after ? moment.before : moment.after;
    const share = Math.min(moment.share, 1 - moment.share);
    const typical = typicalValues(room, bodies);
    for (const kind of shownKinds()) {
      // Velocity is fitted at once when it is typed in; forces may be caught in an impact.
      const steady = room.paused && (kind === "velocity" || kind === "momentum");
      const unit = scales[kind].unit(typical[kind], steady ? longest(bodies, kind) : 0);
      for (const body of bodies) {
        const other = markedIn(farther).find(({ id }) => id === body.id) ?? body;
        const vectors = blended(body, other, kind, share);
        const sizes = vectors.map(({ vector }) => Math.hypot(...vector));
        const isForce = kind === "forces";
        const least = unit * (isForce ? LEAST_FORCE : MIN_LENGTH / unitLength);
        const styles = isForce ? forceStyles(room, body.id, body.named_forces) : [STYLES[kind]];
        const digits = digitsFor(sizes.filter((size) => size >= least));
        for (const [index, { vector, arm }] of vectors.entries()) {
          const size = sizes[index];
          if (size < least) continue;
          const [name, series] = styles[index];
          yield {
            id: body.id,
            arm,
            direction: Math.atan2(-vector[1], vector[0]),
            length: Math.min(size / unit, MAX_LENGTH) * unitLength,
            color: theme.colors.series[series],
            dashed: size / unit > MAX_LENGTH,
            text: `${name} ${room.scale.reading(size, UNITS[kind], digits)}`,
          };
        }
      }
    }
  }

  app.view.addLayer("vectors", (ctx, camera) => {
    const unitLength =
      Math.max(MIN_UNIT, UNIT_SHARE * Math.min(camera.width, camera.height)) * setup.arrowSize;
    app.view.diagrammed = new Set(setup.shows("forces") ? setup.marked : []);
    drawDiagram(ctx, app, [...arrows(unitLength)], setup.marked, trailBoxes);
  });
}
