/** A pointer for the keyboard, so that every tool works without a mouse. */

import { drawLabel, strokeLine } from "../canvas/draw.ts";
import { clamp, type Point, roundTo } from "../core/math.ts";
import { observable, watch } from "../core/observable.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import type { App } from "./app.ts";

export class KeyPointer {
  /** In the world, so that it stays on the grid. */
  @observable accessor #point: Point | null = null;
  @observable accessor #tabbedTo = false;

  constructor(readonly app: App) {
    // Stepping through the bodies takes the pointer along, which is how a joint finds them.
    watch(
      () => app.selection.present[0],
      () => {
        this.#point &&= this.#onSelection() ?? this.#point;
      },
    );
    app.tools.on("chosen", () => app.view.canvas.focus({ preventScroll: true }));
    app.view.addLayer("crosshair", (ctx) => this.#draw(ctx));
  }

  get inUse() {
    return this.#tabbedTo || this.#point !== null;
  }

  /** For the tool in hand, or for this pointer while it is out. */
  get hint() {
    if (this.#point && this.app.press.active)
      return t("Arrows drag. Enter lets go. Escape cancels.");
    if (this.#point)
      return t("Arrows move the pointer, with Shift faster. Enter presses. Escape puts it away.");
    const invitation = this.#tabbedTo
      ? t("Press Enter for a keyboard pointer, or ? for all the keys.")
      : "";
    return `${this.app.tools.current?.hint ?? ""} ${invitation}`.trim();
  }

  listen() {
    const { canvas } = this.app.view;
    // `:focus-visible` would tell, but asking for it throws before iOS 15.4.
    let byKey = false;
    for (const type of ["keydown", "pointerdown"]) {
      const note = () => {
        byKey = type === "keydown";
      };
      addEventListener(type, note, { capture: true });
    }
    canvas.addEventListener("keydown", (event) => this.#takeKey(event) && event.preventDefault());
    canvas.addEventListener("focus", () => {
      this.#tabbedTo = byKey;
    });
    for (const type of ["blur", "pointerdown"]) {
      canvas.addEventListener(type, () => {
        if (this.#point && type === "blur") this.app.press.cancel();
        this.#point = null;
        this.#tabbedTo = false;
      });
    }
  }

  /** @returns whether the key was for the pointer */
  #takeKey({ key, shiftKey, repeat }: KeyboardEvent) {
    const { camera, press } = this.app;
    const point = this.#point;
    if (key === "Enter") {
      if (repeat) return true;
      if (!point)
        this.#point =
          this.#onSelection() ?? this.#onGrid(camera.toWorld(camera.width / 2, camera.height / 2));
      else if (press.active) press.up(this.#place(point));
      else press.down(this.#place(point));
    } else if (key === "Escape" && press.active) {
      press.cancel();
    } else if (key === "Escape" && point) {
      this.#point = null;
    } else if (key in ARROW_KEYS && point) {
      const step = shiftKey ? camera.grid.strong : camera.grid.fine;
      const [dx, dy] = ARROW_KEYS[key];
      this.#point = this.#onGrid([point[0] + dx * step, point[1] + dy * step]);
      press.move(this.#place(this.#point));
    } else {
      return false;
    }
    return true;
  }

  #place(point: Point) {
    const [px, py] = this.app.camera.toScreen(point);
    return { px, py, shift: false, touch: false };
  }

  #onGrid([x, y]: Point): Point {
    const { camera } = this.app;
    const { fine } = camera.grid;
    const [left, top] = camera.toWorld(0, 0);
    const [right, bottom] = camera.toWorld(camera.width, camera.height);
    return [roundTo(clamp(x, left, right), fine), roundTo(clamp(y, bottom, top), fine)];
  }

  #onSelection(): Point | null {
    const [body] = this.app.selection.present;
    return body ? [body.x, body.y] : null;
  }

  #draw(ctx: CanvasRenderingContext2D) {
    if (!this.#point) return;
    const { camera, room } = this.app;
    const [x, y] = camera.toScreen(this.#point);
    for (const style of [
      { color: theme.colors.canvas, width: 6 },
      { color: theme.colors.focus, width: 2 },
    ]) {
      strokeLine(ctx, [x - 14, y], [x + 14, y], style);
      strokeLine(ctx, [x, y - 14], [x, y + 14], style);
    }
    drawLabel(ctx, room.scale.formatPoint(this.#point), x + 12, y + 20, {
      align: "left",
      size: 12,
    });
  }
}
