/** The disc. */

import { distanceBetween, type Point, TURN } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { Editor } from "../edit/editor.ts";
import type { BodySpec } from "../generated/protocol.ts";
import type { Pointer } from "../screen/tools.tsx";
import { LEAST_SIZE, type Outline, type Shape, type Sketch } from "./shape.ts";

const ICON = "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 12l5.5-5.5";
/** Pixels of radius. */
const LEAST_WITH_SPOKE = 5;

/** Pixels of a hoop's or shell's wall. A small one's is thicker, so that its colour shows. */
const rimOf = (radius: number) => Math.max(0.2 * radius, Math.min(0.45 * radius, 6.5));

class Circle implements Outline {
  readonly width: number;
  readonly height: number;
  readonly round = true;
  readonly corners = [];

  constructor(
    readonly radius: number,
    readonly layout: BodySpec["mass_layout"] = null,
  ) {
    this.width = this.height = 2 * radius;
  }

  distanceTo([x, y]: Point) {
    return Math.max(0, Math.hypot(x, y) - this.radius);
  }

  halfExtent(): Point {
    return [this.radius, this.radius];
  }

  trace(ctx: CanvasRenderingContext2D, scale: number, gap: number) {
    ctx.arc(0, 0, this.radius * scale + gap, 0, TURN);
  }

  fill(ctx: CanvasRenderingContext2D, scale: number, inset: number) {
    ctx.beginPath();
    const radius = Math.max(LEAST_SIZE, this.radius * scale);
    ctx.arc(0, 0, radius - inset, 0, TURN);
    if (this.layout === "hoop") {
      const hole = Math.min(radius - rimOf(radius) + inset, radius - inset);
      ctx.moveTo(hole, 0);
      ctx.arc(0, 0, hole, TURN, 0, true);
    }
    ctx.fill();
  }

  /** It shows the turning: a plate's spoke, a hoop's joint, a ball's equator and meridian. */
  mark(ctx: CanvasRenderingContext2D, scale: number, line: number) {
    const radius = this.radius * scale;
    if (radius < LEAST_WITH_SPOKE) return;
    const inner = this.layout === "plate" || !this.layout ? 0 : radius - rimOf(radius);
    if (this.layout !== "sphere") ctx.fillRect(inner, -line / 2, radius - inner - line / 2, line);
    if (this.layout !== "sphere" && this.layout !== "shell") return;
    const drawn = this.layout === "shell" ? inner : radius - line / 2;
    ctx.strokeStyle = ctx.fillStyle;
    ctx.lineWidth = 0.6 * line;
    ctx.beginPath();
    ctx.ellipse(0, 0, drawn, 0.35 * drawn, 0, 0, TURN / 2);
    ctx.moveTo(0, -drawn);
    ctx.ellipse(0, 0, 0.35 * drawn, drawn, 0, -TURN / 4, TURN / 4);
    if (this.layout === "shell") ctx.arc(0, 0, drawn, TURN / 4, 1.25 * TURN);
    ctx.stroke();
  }
}

const sized = ({ room }: Editor, radius: number, more?: Partial<BodySpec>): Sketch => ({
  fields: { radius, ...more },
  caption: t("radius {length}", { length: room.scale.format(radius, "m") }),
});

export const discShape: Shape = {
  name: t("Disc"),
  outline: ({ radius, mass_layout }) => new Circle(radius ?? 0, mass_layout),
  fields: () => ({
    radius: { label: t("Radius") },
    mass_layout: {
      label: t("Rolls as a"),
      names: {
        plate: t("Solid cylinder"),
        hoop: t("Hoop"),
        sphere: t("Solid sphere"),
        shell: t("Hollow sphere"),
      },
      when: ({ fixed }) => !fixed,
      also: () => ({ inertia: null }),
    },
  }),
  adder: { label: t("Add disc"), icon: ICON },

  tools: [
    {
      id: "disc",
      label: t("Disc"),
      icon: ICON,
      key: "d",
      hint: t("Click for a disc, or drag from its centre to size it."),
      group: "play",
      sketch(editor, position, to) {
        const dragged = to && editor.snapLength(distanceBetween(position, to));
        const radius = dragged ? editor.allowed(2 * dragged) / 2 : editor.usual.radius;
        return sized(editor, radius, { shape: "disc", position });
      },
    },
  ],

  grips(editor, body, gap) {
    const reach = (body.outline.radius + gap) * Math.SQRT1_2;
    const resize = ({ x, y }: Pointer) =>
      sized(editor, editor.snapLength(Math.hypot(x - body.x, y - body.y) - gap, editor.step / 2));
    return [{ at: [body.x + reach, body.y - reach], take: () => resize }];
  },

  grown: ({ radius }, [dx, dy], grow) => ({ radius: grow(2 * (radius ?? 0), dx + dy) / 2 }),
};
