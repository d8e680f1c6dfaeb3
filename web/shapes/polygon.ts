/** The polygon: any outline of straight edges. */

import { distanceBetween, distanceToLine, type Point, toLocal, toWorld } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { Editor } from "../edit/editor.ts";
import type { Body } from "../room/body.ts";
import {
  type Grip,
  LEAST_SIZE,
  type Outline,
  type PointsTool,
  type Shape,
  type ShapeTool,
} from "./shape.ts";

/** A corner's rim reaches out by at most this many times its thickness. */
const MITRE_LIMIT = 3;

class Polygon implements Outline {
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly round = false;
  /** For each corner, the way that it moves when every edge moves outwards by 1. */
  readonly #mitres: Point[];

  constructor(readonly corners: Point[]) {
    [this.width, this.height] = [0, 1].map((axis) => {
      const parts = corners.map((corner) => corner[axis]);
      return Math.max(...parts) - Math.min(...parts);
    });
    this.radius = Math.max(...corners.map((corner) => Math.hypot(...corner)));
    const winding = Math.sign(areaAndCentre(corners).area);
    const normals = edgesOf(corners).map(([from, to]) => {
      const length = distanceBetween(from, to) * winding;
      return [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
    });
    this.#mitres = normals.map(([x, y], index) => {
      const [u, v] = normals[(index || normals.length) - 1];
      const spread = Math.max(1 + x * u + y * v, Math.hypot(x + u, y + v) / MITRE_LIMIT);
      return [(x + u) / spread, (y + v) / spread];
    });
  }

  distanceTo([x, y]: Point) {
    const crossed = edgesOf(this.corners).filter(
      ([[x0, y0], [x1, y1]]) => y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0),
    );
    return crossed.length % 2 ? 0 : distanceToLine([x, y], [...this.corners, this.corners[0]]);
  }

  halfExtent(angle: number): Point {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [
      Math.max(...this.corners.map(([x, y]) => Math.abs(cos * x - sin * y))),
      Math.max(...this.corners.map(([x, y]) => Math.abs(sin * x + cos * y))),
    ];
  }

  trace(ctx: CanvasRenderingContext2D, scale: number, gap: number) {
    for (const [index, [x, y]] of this.corners.entries()) {
      const [outX, outY] = this.#mitres[index];
      ctx.lineTo(x * scale + outX * gap, -y * scale - outY * gap);
    }
    ctx.closePath();
  }

  fill(ctx: CanvasRenderingContext2D, scale: number, inset: number) {
    ctx.beginPath();
    this.trace(ctx, Math.max(scale, LEAST_SIZE / this.radius), -inset);
    ctx.fill();
  }
}

const edgesOf = (corners: Point[]) =>
  corners.map((from, index) => [from, corners[(index + 1) % corners.length]]);

/** By the shoelace formula. The area is negative if the corners run clockwise. */
function areaAndCentre(corners: Point[]) {
  let [area, x, y] = [0, 0, 0];
  for (const [[x0, y0], [x1, y1]] of edgesOf(corners)) {
    const triangle = (x0 * y1 - y0 * x1) / 2;
    area += triangle;
    x += (triangle * (x0 + x1)) / 3;
    y += (triangle * (y0 + y1)) / 3;
  }
  return { area, centre: (area ? [x / area, y / area] : [0, 0]) as Point };
}

const wedgeTool: ShapeTool = {
  id: "wedge",
  label: t("Wedge"),
  icon: "M4 5v14h17z",
  key: "7",
  hint: t("Drag along the slope. A wedge is free to slide."),
  group: "shapes",
  sketch(editor, position, to) {
    const { fine, strong } = editor.camera.grid;
    const way = to ? [to[0] - position[0], to[1] - position[1]] : [2 * strong, -strong];
    const [x, y] = way.map((part) => (part < 0 ? -1 : 1) * Math.max(fine, Math.abs(part)));
    // The right angle lies under the higher end.
    const vertices: Point[] = [[0, 0], [x, y], y < 0 ? [0, y] : [x, 0]];
    const slope = {
      size: editor.room.scale.format(Math.hypot(x, y), "m"),
      angle: formatAngle(Math.atan(Math.abs(y / x))),
    };
    return {
      fields: { shape: "polygon", position, vertices },
      caption: t("{size} at {angle}", slope),
    };
  },
};

const polygonTool: PointsTool = {
  id: "polygon",
  label: t("Polygon"),
  icon: "M4 9l8-5 8 6-3 10-5-5-6 4z",
  key: "8",
  hint: t("Click its corners in order, and the first or the last one again to finish."),
  group: "shapes",
  least: 3,
  closed: true,
  through: (_, points) => ({
    shape: "polygon",
    position: points[0],
    vertices: points.map(([x, y]) => [x - points[0][0], y - points[0][1]]),
  }),
};

/** The other corners stay where they are, so the centre moves. */
function cornerGrip(editor: Editor, body: Body, index: number): Grip {
  const { corners } = body.outline;
  return {
    at: body.toWorld(corners[index]),
    take() {
      const { x, y, angle } = body;
      const start = { x, y, angle };
      return (pointer) => {
        const to = editor.snap(pointer);
        const moved = corners.map((corner, other) =>
          other === index ? toLocal(start, to) : corner,
        );
        const { centre } = areaAndCentre(moved);
        const vertices = moved.map(([x, y]): Point => [x - centre[0], y - centre[1]]);
        return {
          fields: { vertices, position: toWorld(start, centre) },
          caption: editor.room.scale.formatPoint(to),
        };
      };
    },
  };
}

export const polygonShape: Shape = {
  name: t("Polygon"),
  outline: ({ vertices }) => new Polygon(vertices ?? []),
  fields: ({ vertices }) =>
    Object.fromEntries(
      (vertices ?? []).map((_, index) => [
        `vertices.${index}`,
        { label: t("Corner {number}", { number: index + 1 }), single: true },
      ]),
    ),
  tools: [wedgeTool, polygonTool],
  grips: (editor, body) => body.outline.corners.map((_, index) => cornerGrip(editor, body, index)),
  grown({ vertices }, steps, grow) {
    const { corners, width, height } = new Polygon(vertices ?? []);
    const [across, up] = [width, height].map((side, axis) => grow(side, steps[axis]) / side);
    return { vertices: corners.map(([x, y]) => [x * across, y * up]) };
  },
};
