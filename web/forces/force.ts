/** What each force's file provides. */

import type { Camera } from "../canvas/camera.ts";
import type { Point } from "../core/math.ts";
import type { Scale } from "../core/scale.ts";
import type { Editor } from "../edit/editor.ts";
import type { Looks } from "../edit/property-form.tsx";
import type { ForceSpec, Settings } from "../generated/protocol.ts";
import type { Bodies } from "../joints/joint.ts";
import type { Body } from "../room/body.ts";
import type { Room } from "../room/room.ts";
import type { Drag, Pointer, Tool } from "../screen/tools.tsx";

/** A scene at the moment that is drawn. */
export interface Setting {
  camera: Camera;
  bodies: Bodies;
  settings: Pick<Settings, "size" | "walls" | "gravity">;
  scale: Scale;
  /** The run's, in seconds. */
  time: number;
  captioned: boolean;
  /** The bodies whose free-body diagrams already show each force that acts. */
  diagrammed?: ReadonlySet<string>;
}

export type ForceTool = Pick<Tool, "id" | "label" | "icon" | "hint"> & {
  press(editor: Editor, start: Pointer): Drag | null;
};

export interface Grip {
  /** In the world. */
  at: Point;
  change(pointer: Pointer): { fields: Partial<ForceSpec>; caption: string };
}

export interface ForceKind {
  name: string;
  /** What its arrow is called, if not by its name. */
  arrow?: string;
  /** Which of the series colours that has. */
  series: number;
  fields(force: Partial<ForceSpec>, room: Room): Looks<ForceSpec>;
  /** Whether it has potential energy. */
  conservative: boolean;
  /** For one that acts on all bodies: its switch in the World panel, and the fields of a new one. */
  inWorld?: { label: string; fresh(room: Room): Partial<ForceSpec> };
  /** For one that acts on a body: its button in the Inspect panel, and the same. */
  onBody?: { label: string; fresh(room: Room, body: Body): Partial<ForceSpec> };
  draw?(ctx: CanvasRenderingContext2D, force: ForceSpec, setting: Setting): void;
  tools?: ForceTool[];
  /** What can be dragged while its body is selected. */
  grips?(force: ForceSpec, editor: Editor): Grip[];
  /** Takes a press of Select, while building, that is meant for it. */
  take?(force: ForceSpec, editor: Editor, start: Pointer): Drag | null;
}
