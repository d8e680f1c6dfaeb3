/** What each shape's file provides. */

import type { Point } from "../core/math.ts";
import type { Editor } from "../edit/editor.ts";
import type { Looks } from "../edit/property-form.tsx";
import type { BodySpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { Pointer, Tool } from "../screen/tools.tsx";

/** A body's form in its own frame, in metres. */
export interface Outline {
  /** Of the box around it. */
  width: number;
  height: number;
  /** Of the circle around it, about its centre. */
  radius: number;
  /** Whether it looks the same at any angle, but for its mark. */
  round: boolean;
  corners: Point[];
  /** Zero inside. */
  distanceTo(point: Point): number;
  /** Half the width and height of the upright box around it, when turned. */
  halfExtent(angle: number): Point;

  // These draw about the origin, in pixels with y down. `scale` is pixels to a metre.
  /** Add the outline to the path, `gap` pixels outside it. */
  trace(ctx: CanvasRenderingContext2D, scale: number, gap: number): void;
  /** Fill all but the outer `inset` pixels, by the quickest means. */
  fill(ctx: CanvasRenderingContext2D, scale: number, inset: number): void;
  /** In ink, on a free body whose outline is `line` pixels thick. */
  mark?(ctx: CanvasRenderingContext2D, scale: number, line: number): void;
  /** In place of all that, for what has no inside. @param color its own, if it has one */
  paint?(ctx: CanvasRenderingContext2D, scale: number, color: string | null): void;
}

/** However far the view zooms out, a body keeps this many pixels on each side of its centre. */
export const LEAST_SIZE = 1.25;

/** Some scene fields of a body, and a few words on them for the canvas. */
export interface Sketch {
  fields: Partial<BodySpec>;
  caption: string;
}

type Named = Pick<Tool, "id" | "label" | "icon" | "key" | "hint" | "group">;

export interface ShapeTool extends Named {
  /** The body that a drag between two points makes; `to` is null for a click. */
  sketch(editor: Editor, from: Point, to: Point | null): Sketch;
}

export interface PointsTool extends Named {
  /** How many points it takes, and whether the last leads back to the first. */
  least: number;
  closed?: boolean;
  /** The body through these points of the world. */
  through(editor: Editor, points: Point[]): Partial<BodySpec>;
}

/** A length that is no field of the scene, but decides some. */
export interface Measure {
  label: string;
  value: number;
  fieldsFor(value: number): Partial<BodySpec>;
}

/** A handle that resizes a body. */
export interface Grip {
  at: Point;
  /** It lies between the others, and is drawn smaller. */
  minor?: boolean;
  take(start: Pointer): (pointer: Pointer) => Sketch;
}

export interface Shape {
  name: string;
  outline(fields: Partial<BodySpec>): Outline;
  /** Its own fields in the inspector. */
  fields(body: Partial<BodySpec>): Looks<BodySpec>;
  measures?(body: Partial<BodySpec>): Measure[];
  tools: (ShapeTool | PointsTool)[];
  /** For a pupil's phone, if pupils may add one. */
  adder?: { label: string; icon: string };
  /** @param gap metres by which they stand off the outline */
  grips(editor: Editor, body: Body, gap: number): Grip[];
  /** Resized by keys. `grow` makes a length so many steps longer. */
  grown(
    fields: BodySpec,
    steps: Point,
    grow: (length: number, steps: number) => number,
  ): Partial<BodySpec>;
}
