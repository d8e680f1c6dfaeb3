/** The track: a fixed line without thickness. */

import { distanceBetween, midpoint, type Point, roundTo, toLocal } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { BodySpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import {
  type Arc,
  arcsOf,
  areAlike,
  type Chain,
  curveThrough,
  headingOf,
  nearestSpot,
  type Spot,
  stepped,
  wrapped,
} from "./arcs.ts";
import type { Grip, Measure, Outline, PointsTool, Shape, ShapeTool } from "./shape.ts";
import { FORMS, type Form, formOf } from "./track-forms.ts";

/** Radians between the points that it is drawn through: a tenth of a pixel off at a radius of 500. */
const DRAWN_TURN = 0.04;
// In pixels.
const LINE = { widest: 3, thinnest: 1.5 };
const HATCH = { gap: 9, length: 9, most: 4000 };
/** Of a track that was written by hand. More fields or grips than this are no help. */
const MOST_LISTED = 12;
const MOST_GRIPPED = 100;

export class Track implements Outline {
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly round = false;
  readonly corners: Point[];
  readonly arcs: Arc[];
  readonly #spots: Spot[];
  /** 1 if the ground is on its left: under a line, and outside one that is closed. */
  readonly #ground: number;

  constructor(chain: Chain) {
    this.corners = chain.points;
    this.arcs = arcsOf(chain);
    this.#spots = this.arcs.flatMap((arc) => arc.spots(DRAWN_TURN));
    [this.width, this.height] = this.halfExtent(0).map((half) => 2 * half);
    this.radius = Math.hypot(this.width, this.height) / 2;
    const turned = this.arcs.reduce((sum, { turn }) => sum + turn, 0);
    const across = chain.points[chain.points.length - 1][0] - chain.points[0][0];
    this.#ground = (across || turned) < 0 ? 1 : -1;
  }

  distanceTo(point: Point) {
    return nearestSpot(this.arcs, point).distance;
  }

  halfExtent(angle: number): Point {
    const extent: Point = [0, 0];
    for (const { at } of this.#spots) {
      const [x, y] = toLocal({ x: 0, y: 0, angle: -angle }, at).map(Math.abs);
      [extent[0], extent[1]] = [Math.max(extent[0], x), Math.max(extent[1], y)];
    }
    return extent;
  }

  /** Along one side and back along the other. */
  trace(ctx: CanvasRenderingContext2D, scale: number, gap: number) {
    this.#follow(ctx, this.#spots, scale, gap);
    this.#follow(ctx, [...this.#spots].reverse(), scale, -gap);
    ctx.closePath();
  }

  fill(ctx: CanvasRenderingContext2D, scale: number) {
    this.paint(ctx, scale, null);
  }

  /** A line with hatching on the side of the ground, as in a textbook. */
  paint(ctx: CanvasRenderingContext2D, scale: number, color: string | null) {
    // A gallery's picture and a phone's view are small.
    const weight = Math.min(1, (this.radius * scale) / 150);
    const length = this.arcs.reduce((sum, arc) => sum + arc.length, 0);
    const gap = Math.max((HATCH.gap * (1 + weight)) / 2 / scale, length / HATCH.most);
    ctx.save();
    ctx.strokeStyle = color ?? theme.colors.ink;
    ctx.lineJoin = ctx.lineCap = "round";
    ctx.beginPath();
    this.#follow(ctx, this.#spots, scale, 0);
    ctx.lineWidth = LINE.thinnest + (LINE.widest - LINE.thinnest) * weight;
    ctx.stroke();
    ctx.beginPath();
    let along = gap / 2;
    for (const arc of this.arcs) {
      for (; along < arc.length; along += gap) {
        const { at, heading } = arc.spot(along / arc.length);
        const reach = (HATCH.length * (1 + weight)) / 2 / scale;
        const [x, y] = stepped(at, heading + (this.#ground * 3 * Math.PI) / 4, reach);
        ctx.moveTo(at[0] * scale, -at[1] * scale);
        ctx.lineTo(x * scale, -y * scale);
      }
      along -= arc.length;
    }
    ctx.globalAlpha *= 0.45;
    ctx.lineWidth = 1.2;
    ctx.stroke();
    ctx.restore();
  }

  #follow(ctx: CanvasRenderingContext2D, spots: Spot[], scale: number, left: number) {
    for (const { at, heading } of spots) {
      const [x, y] = stepped(at, heading + Math.PI / 2, left / scale);
      ctx.lineTo(x * scale, -y * scale);
    }
  }
}

function chainOf({ points, arcs }: Partial<BodySpec>): Chain {
  return { points: points ?? [], arcs: arcs ?? (points ?? []).slice(1).map(() => 0) };
}

/** The knots of a track that was drawn as a curve. */
function knotsOf(chain: Chain) {
  const knots = chain.points.filter((_, index) => index % 2 === 0);
  return knots.length > 1 && areAlike(chain, curveThrough(knots)) ? knots : null;
}

function withItem<Item>(items: Item[], index: number, item: Item) {
  return items.map((other, place) => (place === index ? item : other));
}

const formTool = (form: Form): ShapeTool => ({
  ...form,
  group: "tracks",
  sketch(editor, position, to) {
    const { strong } = editor.camera.grid;
    const way = form.usual.map((squares, axis) =>
      to ? to[axis] - position[axis] : squares * strong,
    );
    const isTap = way.every((part) => part === 0);
    const lengths = form
      .dragged((isTap ? form.usual.map((squares) => squares * strong) : way) as Point)
      .map((length) => editor.snapLength(length));
    const fields = { shape: "track", position, ...form.build(lengths) } as const;
    return { fields, caption: captionOf(editor, form.lengths[0].label, lengths[0]) };
  },
});

const captionOf = ({ room }: Editor, name: string, length: number) =>
  t("{name}: {length}", { name, length: room.scale.format(length, "m") });

const curveTool: PointsTool = {
  id: "track",
  label: t("Curve"),
  icon: "M3 5c3 0 3 14 8 14 4 0 4-8 7-8 1.5 0 2 1 3 2",
  key: "9",
  hint: t("Draw a track in one stroke. Or click its points, and the last one again to finish."),
  group: "tracks",
  least: 2,
  through(editor, points) {
    const ends = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [x, y] = ends.map((all) =>
      roundTo((Math.min(...all) + Math.max(...all)) / 2, editor.step),
    );
    const knots = points.map((point) => toLocal({ x, y, angle: 0 }, point));
    return { shape: "track", position: [x, y], ...curveThrough(knots) };
  },
};

/** A grip that reshapes the track for the point of its frame, on the grid, that it is dragged to. */
function grip(
  editor: Editor,
  body: Body,
  at: Point,
  reshape: (to: Point, slack: number) => Chain & { caption?: string },
): Grip {
  return {
    at: body.toWorld(at),
    take: () => (pointer) => {
      const to = editor.snap(pointer);
      const { caption = editor.room.scale.formatPoint(to), ...fields } = reshape(
        body.toLocal(to),
        pointer.slack,
      );
      return { fields, caption };
    },
  };
}

/** A knot that is dragged onto the next one goes, and the point between two makes a new one. */
function curveGrips(editor: Editor, body: Body, points: Point[], knots: Point[]) {
  return points.map((at, index) => {
    const [before, after] = [
      knots.slice(0, Math.ceil(index / 2)),
      knots.slice(Math.floor(index / 2) + 1),
    ];
    const neighbours = [...before.slice(-1), ...after.slice(0, 1)];
    const reshape = (to: Point, slack: number) => {
      const merges = neighbours.some((other) => distanceBetween(other, to) < slack);
      const left = [...before, ...(merges ? [] : [to]), ...after];
      return curveThrough(left.length > 1 ? left : knots);
    };
    return { ...grip(editor, body, at, reshape), minor: index % 2 === 1 };
  });
}

/** One for each point, and one that bends each piece. */
function pieceGrips(editor: Editor, body: Body, chain: Chain) {
  const { points, arcs } = chain;
  const bend = (arc: Arc, index: number) => (to: Point) => {
    const middle = midpoint(arc.from, arc.to);
    const askew = wrapped(headingOf(arc.from, arc.to) - headingOf(middle, to));
    const bulge = distanceBetween(middle, to) * Math.sin(askew);
    const turn = editor.snapAngle(4 * Math.atan((2 * bulge) / distanceBetween(arc.from, arc.to)));
    return { points, arcs: withItem(arcs, index, turn), caption: formatAngle(turn) };
  };
  return [
    ...points.map((at, index) =>
      grip(editor, body, at, (to) => ({ points: withItem(points, index, to), arcs })),
    ),
    ...arcsOf(chain).map((arc, index) => ({
      ...grip(editor, body, arc.spot(0.5).at, bend(arc, index)),
      minor: true,
    })),
  ];
}

function measures(fields: Partial<BodySpec>): Measure[] {
  const known = formOf(chainOf(fields));
  if (!known) return [];
  const { form, lengths } = known;
  return form.lengths.map(({ label }, index) => ({
    label,
    value: lengths[index],
    fieldsFor: (length) => form.build(withItem(lengths, index, length)),
  }));
}

export const trackShape: Shape = {
  name: t("Track"),
  outline: (fields) => new Track(chainOf(fields)),
  fields(fields) {
    const chain = chainOf(fields);
    if (chain.points.length > MOST_LISTED || formOf(chain) || knotsOf(chain)) return {};
    const listed = (name: string, label: (number: number) => string, items: unknown[]) =>
      items.map((_, index) => [`${name}.${index}`, { label: label(index + 1), single: true }]);
    return Object.fromEntries([
      ...listed("points", (number) => t("Point {number}", { number }), chain.points),
      ...listed("arcs", (number) => t("Turn of piece {number}", { number }), fields.arcs ?? []),
    ]);
  },
  measures,
  tools: [curveTool, ...FORMS.map(formTool)],
  grips(editor, body) {
    const chain = chainOf(body.fields);
    const [known, knots] = [formOf(chain), knotsOf(chain)];
    if (chain.points.length > MOST_GRIPPED) return [];
    if (!known)
      return knots
        ? curveGrips(editor, body, chain.points, knots)
        : pieceGrips(editor, body, chain);
    const { form, lengths } = known;
    return form.lengths.map(({ label, at, from }, index) =>
      grip(editor, body, at(lengths), (to) => {
        const length = editor.snapLength(from(to), editor.step / 2);
        const caption = captionOf(editor, label, length);
        return { ...form.build(withItem(lengths, index, length)), caption };
      }),
    );
  },
  // Only an even stretch keeps arcs true.
  grown(fields, [dx, dy], grow) {
    const chain = chainOf(fields);
    const size = measures(fields)[0]?.value ?? new Track(chain).radius;
    const times = grow(size, dx + dy) / size;
    return { points: chain.points.map(([x, y]) => [x * times, y * times]) };
  },
};
