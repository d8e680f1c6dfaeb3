/** Everything that is drawn on a scene, from the bottom up. */
export const LAYERS = /** @type {const} */ ([
  "backdrop",
  "streaks",
  "strobe",
  "bodies",
  // Over the bodies, or a large one that wanders slowly would hide its own trail.
  "trails",
  "joints",
  "selection",
  "contacts",
  "wind",
  "center of mass",
  "instruments",
  "hands",
  // These keep clear of the wind, and claim the labels of their own bodies.
  "vectors",
  "labels",
  "handles",
  "drag",
  "crosshair",
]);

/** @typedef {(typeof LAYERS)[number]} Layer */
/** In CSS pixels. @typedef {(ctx: CanvasRenderingContext2D, camera: import("./camera.js").Camera) => void} Draw */
