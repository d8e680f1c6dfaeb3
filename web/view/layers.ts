import type { Camera } from "../canvas/camera.ts";

/** Everything that is drawn on a scene, from the bottom up. */
export const LAYERS = [
  "backdrop",
  "scenery",
  "streaks",
  "strobe",
  "under-bodies",
  "bodies",
  // Over the bodies, or a large one that wanders slowly would hide its own trail.
  "trails",
  "joints",
  "forces",
  "selection",
  "contacts",
  "hits",
  "strays",
  "wind",
  "center-of-mass",
  "instruments",
  "hands",
  // These keep clear of the wind, and claim the labels of their own bodies.
  "vectors",
  "labels",
  "handles",
  "drag",
  "crosshair",
] as const;

export type Layer = (typeof LAYERS)[number];
/** In CSS pixels. */
export type Draw = (ctx: CanvasRenderingContext2D, camera: Camera) => void;
