/** Labelled arrows for velocity, acceleration and momentum, and the free-body diagram. */
import { theme, VELOCITY_SERIES } from "../../core/theme.js";
import { formatReading } from "../data/units.js";
import { ARROWS } from "../setup.js";
import { ArrowScale } from "./arrow-scale.js";
import { drawDiagram } from "./diagram.js";

/** @typedef {import("../data/readouts.js").BodyReadout} BodyReadout */
/** @typedef {keyof typeof ARROWS} Kind */

/** Names and series colours. @type {Record<string, [string, number]>} */
const STYLES = {
  velocity: ["v", VELOCITY_SERIES],
  acceleration: ["a", 4],
  momentum: ["p", 3],
  weight: ["Weight", 0],
  normal: ["Normal", 5],
  friction: ["Friction", 1],
  tension: ["Tension", 3],
  spring: ["Spring", 3],
  wind: ["Wind", 1],
  drag: ["Drag", 6],
  applied: ["Applied", 4],
};
/** @type {Record<Kind, string>} */
const UNITS = { velocity: "m/s", acceleration: "m/s²", momentum: "kg·m/s", forces: "N" };

/** The unit length, as a share of the shorter side of the view. */
const UNIT_SHARE = 0.22;
/** In unit lengths. A longer arrow, as in an impact, is cut short and dashed. */
const MAX_LENGTH = 2.2;
/** Pixels. */
const MIN_LENGTH = 1.5;
const MIN_UNIT = 48;

/** @param {BodyReadout} body @param {Kind} kind */
const vectorsOf = (body, kind) =>
  kind === "forces" ? body.forces : { [kind]: body.vectors[kind] };

/** @param {BodyReadout[]} bodies @param {Kind} kind */
function longest(bodies, kind) {
  const vectors = bodies.flatMap((body) => Object.values(vectorsOf(body, kind)));
  return Math.max(0, ...vectors.map((vector) => Math.hypot(...vector)));
}

/**
 * Values to expect before anything has moved, from the scene's size, gravity and wind.
 * @param {Record<string, any>} settings @param {BodyReadout[]} bodies
 * @returns {Record<Kind, number>}
 */
function typicalValues({ size, gravity, wind }, bodies) {
  const g = Math.hypot(...gravity);
  const masses = bodies.map(({ fields }) => fields.mass);
  const heaviest = Math.max(...masses);
  const velocity = Math.sqrt(g * size[1]) / 2 || size[0] / 5;
  const acceleration = g || wind.force / Math.min(...masses) || 1;
  const forces = g * heaviest || wind.force || heaviest;
  return { velocity, acceleration, momentum: velocity * heaviest, forces };
}

/** @param {import("../setup.js").Bench} bench */
export function mountVectors({ app, setup, readouts }) {
  const { room } = app;
  const kinds = /** @type {Kind[]} */ (Object.keys(ARROWS));
  const shownKinds = () => kinds.filter((kind) => setup.shows(kind));
  const freshScales = () => Object.fromEntries(kinds.map((kind) => [kind, new ArrowScale()]));
  let scales = freshScales();
  let observedTick = -1;

  /** @param {import("../data/readouts.js").Readout | undefined} readout */
  const markedIn = (readout) =>
    readout?.bodies?.filter(({ id }) => setup.marked.includes(id)) ?? [];

  readouts.serve(() => shownKinds().length > 0 && { bodies: setup.marked });
  readouts.on("readout", (readout) => {
    if (readout.tick === observedTick || markedIn(readout).length === 0) return;
    observedTick = readout.tick;
    for (const kind of kinds) scales[kind].observe(longest(markedIn(readout), kind), readout.tick);
  });
  setup.on("lesson", () => {
    scales = freshScales();
    observedTick = -1;
  });

  /** A spring may push, which nobody calls tension. @param {string} id */
  const hangsOnSprings = (id) =>
    [...room.joints.values()].every(
      ({ a, b, type }) => type === "spring" || (a !== id && b !== id),
    );

  /** The arrows of the moment being drawn, in pixels. @param {number} unitLength */
  function* arrows(unitLength) {
    const moment = readouts.drawn;
    const bodies = markedIn(moment?.after);
    if (!moment || bodies.length === 0) return;
    const typical = typicalValues(room.settings, bodies);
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
          const [symbol, series] =
            STYLES[name === "tension" && hangsOnSprings(body.id) ? "spring" : name];
          yield {
            id: body.id,
            direction: Math.atan2(-y, x),
            length,
            color: theme.colors.series[series],
            dashed: size / unit > MAX_LENGTH,
            text: `${symbol}${kind === "forces" ? "" : " ="} ${formatReading(size, UNITS[kind], 3)}`,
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
