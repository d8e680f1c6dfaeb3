/** What each joint's file provides, and where a joint lies. */

import type { Camera } from "../canvas/camera.ts";
import type { Point } from "../core/math.ts";
import type { Editor } from "../edit/editor.ts";
import type { Looks } from "../edit/property-form.tsx";
import type { JointSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import type { App } from "../screen/app.ts";
import type { Drag, Pointer, Tool } from "../screen/tools.tsx";

export type Joint = JointSpec & { id: string };
export type Bodies = ReadonlyMap<string, Body>;

/** What a joint is drawn with, in pixels. */
export interface Pen {
  ctx: CanvasRenderingContext2D;
  camera: Camera;
  bodies: Bodies;
  /** A factor on every thickness, which is less on a phone's small view. */
  weight: number;
}

/** Unless it has an id and a label, it takes its kind's. */
export type JointTool = Pick<Tool, "icon" | "key" | "hint"> &
  Partial<Pick<Tool, "id" | "label">> & {
    /** @returns what takes a press */
    mount(editor: Editor, app: App): (start: Pointer) => Drag;
  };

export interface Grip {
  /** In the world. */
  at: Point;
  change(pointer: Pointer): { fields: Partial<JointSpec>; caption: string };
}

export interface JointKind {
  name: string;
  /** Its own fields in the inspector. */
  fields(joint: Partial<JointSpec>): Looks<JointSpec>;
  /** The line that it follows in the world, for drawing and for a click. By default its two ends. */
  route?(joint: JointSpec, ends: [Point, Point], bodies: Bodies): Point[];
  /** @param route in pixels */
  draw(pen: Pen, route: Point[], joint: JointSpec): void;
  tools: JointTool[];
  /** What can be dragged while it is selected. By default its ends. */
  grips?(joint: JointSpec, editor: Editor): Grip[];
  /** How far from its other end it keeps a body that is dragged. Without this, any distance. */
  reach?(joint: JointSpec): number | null;
  /** It goes slack when its body is dragged well inside its reach. */
  slackens?: boolean;
  /** Its bodies turn as one. */
  rigid?: boolean;
}

/** A joint's two ends in the world, as drawn. */
export function endsOf(
  { a, b, anchor_a, anchor_b }: JointSpec,
  bodies: Bodies,
): [Point, Point] | null {
  const endA = bodies.get(a)?.toWorld(anchor_a);
  const endB = b ? bodies.get(b)?.toWorld(anchor_b ?? [0, 0]) : (anchor_b ?? endA);
  return endA && endB ? [endA, endB] : null;
}

/** The id of the spring by which the newton meter pulls. It is drawn as the meter. */
export const METER_JOINT = "newton-meter";
