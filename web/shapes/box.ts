/** The box, which is also a wall and a ramp. */

import { midpoint, type Point, roundTo, TURN } from "../core/math.ts";
import { formatAngle } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type { Editor } from "../edit/editor.ts";
import type { BodySpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import {
  type Grip,
  LEAST_SIZE,
  type Outline,
  type Shape,
  type ShapeTool,
  type Sketch,
} from "./shape.ts";

const ICON = "M5 5h14v14H5z";
/** Counter-clockwise from the lower left. */
const SIGNS: Point[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

class Rectangle implements Outline {
  readonly radius: number;
  readonly round = false;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.radius = Math.hypot(width, height) / 2;
  }

  get corners() {
    return SIGNS.map(([x, y]): Point => [(x * this.width) / 2, (y * this.height) / 2]);
  }

  distanceTo([x, y]: Point) {
    return Math.hypot(
      Math.max(0, Math.abs(x) - this.width / 2),
      Math.max(0, Math.abs(y) - this.height / 2),
    );
  }

  halfExtent(angle: number): Point {
    const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
    return [(this.width * cos + this.height * sin) / 2, (this.width * sin + this.height * cos) / 2];
  }

  trace(ctx: CanvasRenderingContext2D, scale: number, gap: number) {
    const [x, y] = [(this.width * scale) / 2 + gap, (this.height * scale) / 2 + gap];
    ctx.rect(-x, -y, 2 * x, 2 * y);
  }

  fill(ctx: CanvasRenderingContext2D, scale: number, inset: number) {
    const x = Math.max(LEAST_SIZE, (this.width * scale) / 2) - inset;
    const y = Math.max(LEAST_SIZE, (this.height * scale) / 2) - inset;
    ctx.fillRect(-x, -y, 2 * x, 2 * y);
  }
}

/** A box that is drawn as a laboratory trolley, with its wheels inside the outline. */
class Trolley extends Rectangle {
  #wheels(ctx: CanvasRenderingContext2D, scale: number, radiusOf: (radius: number) => number) {
    const radius = Math.min(0.3 * this.height, 0.16 * this.width) * scale;
    const [x, y] = [(this.width * scale) / 2 - 1.5 * radius, (this.height * scale) / 2 - radius];
    for (const side of [-1, 1]) {
      ctx.beginPath();
      ctx.arc(side * x, y, Math.max(0, radiusOf(radius)), 0, TURN);
      ctx.fill();
    }
    return radius;
  }

  override fill(ctx: CanvasRenderingContext2D, scale: number, inset: number) {
    const radius = this.#wheels(ctx, scale, (whole) => whole - inset);
    const [width, height] = [this.width * scale, this.height * scale];
    ctx.fillRect(
      inset - width / 2,
      inset - height / 2,
      width - 2 * inset,
      height - 0.8 * radius - 2 * inset,
    );
  }

  mark(ctx: CanvasRenderingContext2D, scale: number) {
    this.#wheels(ctx, scale, (radius) => radius);
    ctx.fillStyle = theme.colors.canvas;
    this.#wheels(ctx, scale, (radius) => 0.4 * radius);
  }
}

const sized = (
  { room }: Editor,
  size: Point,
  position: Point,
  more?: Partial<BodySpec>,
): Sketch => ({
  fields: { size, position, ...more },
  caption: room.scale.formatSize(size),
});

/** The size of the box between two corners. */
function spanned(editor: Editor, from: Point, to: Point, least: number) {
  const side = (axis: number) => editor.snapLength(Math.abs(to[axis] - from[axis]));
  return [0, 1].map((axis) => editor.allowed(Math.max(least, side(axis)))) as Point;
}

const boxTool: ShapeTool = {
  id: "box",
  label: t("Box"),
  icon: ICON,
  key: "b",
  hint: t("Click for a box, or drag from corner to corner."),
  group: "play",
  sketch(editor, from, to) {
    const size = to ? spanned(editor, from, to, 4 / editor.camera.scale) : editor.usual.size;
    return sized(editor, size, midpoint(from, to ?? from), { shape: "box" });
  },
};

const rampTool: ShapeTool = {
  id: "ramp",
  label: t("Ramp"),
  icon: "M3 19h18V7zM13 19l4-4m0 4 4-4",
  key: "1",
  hint: t("Drag along the slope, from one end to the other."),
  group: "shapes",
  // The drawn line is the ramp's upper surface.
  sketch(editor, from, to) {
    const { fine: thickness, strong } = editor.camera.grid;
    const [dx, dy] = to ? [to[0] - from[0], to[1] - from[1]] : [4 * strong, -2 * strong];
    const length = editor.snapLength(Math.hypot(dx, dy));
    const heading = editor.snapAngle(Math.atan2(dy, dx));
    const angle = heading - Math.PI * Math.round(heading / Math.PI);
    const position = [
      from[0] + (Math.cos(heading) * length + Math.sin(angle) * thickness) / 2,
      from[1] + (Math.sin(heading) * length - Math.cos(angle) * thickness) / 2,
    ].map((metres) => roundTo(metres, 1e-9 * editor.room.scale.length)) as Point;
    return {
      fields: { shape: "box", position, angle, size: [length, thickness], fixed: true },
      caption: t("{size} at {angle}", {
        size: editor.room.scale.format(length, "m"),
        angle: formatAngle(Math.abs(angle)),
      }),
    };
  },
};

const wallTool: ShapeTool = {
  id: "wall",
  label: t("Wall"),
  icon: "M7 3h10v18H7zM7 11l8-8M7 18 17 8m-6 13 6-6",
  key: "2",
  hint: t("Drag from corner to corner. Walls never move."),
  group: "shapes",
  sketch(editor, from, to) {
    const { fine, strong } = editor.camera.grid;
    const size: Point = to ? spanned(editor, from, to, fine) : [fine, 3 * strong];
    return sized(editor, size, midpoint(from, to ?? from), { shape: "box", fixed: true });
  },
};

const trolleyTool: ShapeTool = {
  id: "trolley",
  label: t("Trolley"),
  icon: "M3 7h18v7H3zM5 16a2 2 0 1 0 4 0 2 2 0 1 0-4 0M15 16a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  hint: t("Click for a trolley of 1 kg that runs freely, or drag from corner to corner."),
  group: "instruments",
  sketch(editor, from, to) {
    const { fine } = editor.camera.grid;
    const usual = [2, 0.8].map((sides) => editor.snapLength(sides * editor.usual.size[0])) as Point;
    const size = to ? spanned(editor, from, to, fine) : usual;
    const fields = { shape: "box", look: "trolley", mass: 1, friction: 0, bounciness: 0 } as const;
    return sized(editor, size, midpoint(from, to ?? from), fields);
  },
};

/** The opposite corner stays where it is. */
function cornerGrip(editor: Editor, body: Body, gap: number, [signX, signY]: Point): Grip {
  const { width, height } = body.outline;
  return {
    at: body.toWorld([signX * (width / 2 + gap), signY * (height / 2 + gap)]),
    take(start) {
      const { x, y } = body;
      const [cos, sin] = [Math.cos(body.angle), Math.sin(body.angle)];
      return (pointer) => {
        const [dx, dy] = [pointer.x - start.x, pointer.y - start.y];
        const size: Point = [
          editor.snapLength(width + signX * (cos * dx + sin * dy)),
          editor.snapLength(height + signY * (cos * dy - sin * dx)),
        ];
        const [along, up] = [(signX * (size[0] - width)) / 2, (signY * (size[1] - height)) / 2];
        return sized(editor, size, [x + cos * along - sin * up, y + sin * along + cos * up]);
      };
    },
  };
}

export const boxShape: Shape = {
  name: t("Box"),
  outline: ({ size, look }) => new (look === "trolley" ? Trolley : Rectangle)(...(size as Point)),
  fields: () => ({ "size.0": { label: t("Width") }, "size.1": { label: t("Height") } }),
  adder: { label: t("Add box"), icon: ICON },
  tools: [boxTool, rampTool, wallTool, trolleyTool],
  grips: (editor, body, gap) => SIGNS.map((signs) => cornerGrip(editor, body, gap, signs)),
  grown: ({ size }, steps, grow) => ({
    size: size?.map((side, axis) => grow(side, steps[axis])) as Point,
  }),
};
