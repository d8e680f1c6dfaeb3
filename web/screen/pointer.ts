/** Turns mouse, pen and touch on the canvas into the tools' presses, and into pan and zoom. */

import { isFramed } from "../core/address.ts";
import { observable } from "../core/observable.ts";
import { isLeftButtonUp } from "../ui/presses.ts";
import type { View } from "../view/view.ts";
import type { Drag, Pointer, Tools } from "./tools.tsx";

export type Place = { px: number; py: number; shift: boolean; touch: boolean };

const SLACK_PIXELS = { mouse: 7, touch: 16 };
const WHEEL_LINE_PIXELS = 32;

/** The one press under way, whether by pointer or by keyboard. */
export class Press {
  @observable accessor #drag: Drag | null = null;
  #start = { px: 0, py: 0 };
  #dragged = false;
  #tools;
  #camera;

  constructor(tools: Tools, view: View) {
    this.#tools = tools;
    this.#camera = view.camera;
    view.addLayer("drag", (ctx, camera) => this.#drag?.draw?.(ctx, camera));
    tools.on("chosen", () => this.cancel());
    addEventListener("blur", () => this.cancel());
  }

  get active() {
    return this.#drag !== null;
  }

  down(place: Place) {
    this.cancel();
    this.#start = { ...place };
    this.#dragged = false;
    this.#drag = this.#tools.press(this.#pointer(place));
  }

  move(place: Place) {
    this.#drag?.move?.(this.#pointer(place));
  }

  up(place: Place) {
    this.#take()?.up?.(this.#pointer(place));
  }

  cancel() {
    this.#take()?.cancel?.();
  }

  #take() {
    const drag = this.#drag;
    this.#drag = null;
    return drag;
  }

  #pointer(place: Place): Pointer {
    const slack = SLACK_PIXELS[place.touch ? "touch" : "mouse"];
    const [x, y] = this.#camera.toWorld(place.px, place.py);
    this.#dragged ||= Math.hypot(place.px - this.#start.px, place.py - this.#start.py) > slack / 2;
    return { ...place, x, y, dragged: this.#dragged, slack: slack / this.#camera.scale };
  }
}

/**
 * One finger or the left button works the tool. Two fingers, or another button, move the camera.
 */
export function listenToPointers({ canvas, camera }: View, press: Press) {
  const held: Map<number, Place> = new Map();
  let steering = false;

  function placeOf(event: MouseEvent & { pointerType?: string }): Place {
    const { left, top } = canvas.getBoundingClientRect();
    const touch = event.pointerType === "touch";
    return { px: event.clientX - left, py: event.clientY - top, shift: event.shiftKey, touch };
  }

  /** The middle of the held pointers, and how far apart they are. */
  function grip() {
    const [a, b = a] = held.values();
    const spread = Math.hypot(a.px - b.px, a.py - b.py);
    return { px: (a.px + b.px) / 2, py: (a.py + b.py) / 2, spread };
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    held.set(event.pointerId, placeOf(event));
    steering = held.size > 1 || event.button !== 0;
    if (steering) press.cancel();
    else press.down(placeOf(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!held.has(event.pointerId)) return;
    if (!steering && isLeftButtonUp(event)) {
      press.up(placeOf(event));
      steering = true;
    }
    const before = grip();
    held.set(event.pointerId, placeOf(event));
    if (!steering) return press.move(placeOf(event));
    const after = grip();
    camera.panBy(after.px - before.px, after.py - before.py);
    if (before.spread > 0 && after.spread > 0) {
      camera.zoomAt(after.px, after.py, after.spread / before.spread);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (held.delete(event.pointerId) && !steering) press.up(placeOf(event));
  });

  // Also follows a cancelled touch, and anything else that swallows the release.
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (held.delete(pointerId)) press.cancel();
  });

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      // In somebody else's page the wheel scrolls that page, until the scene is clicked.
      if (isFramed && !document.hasFocus() && !event.ctrlKey) return;
      event.preventDefault();
      const { px, py } = placeOf(event);
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
      // A touchpad's pinch comes as small steps with Ctrl.
      const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0015;
      camera.zoomAt(px, py, Math.exp(-pixels * rate));
    },
    { passive: false },
  );
}
