/** A pointer for the keyboard, so that every tool works without a mouse. */
import { ARROW_KEYS } from "../core/arrow-keys.js";
import { setText } from "../core/dom.js";
import { clamp, formatPoint } from "../core/numbers.js";
import { theme } from "../core/theme.js";
import { drawLabel, strokeLine } from "../view/draw.js";

const HINTS = {
  hidden: "Press Enter for a keyboard pointer, or ? for all the keys.",
  aiming: "Arrows move the pointer, with Shift faster. Enter presses. Escape puts it away.",
  pressed: "Arrows drag. Enter lets go. Escape cancels.",
};

/**
 * Also keeps the hint under the canvas, which depends on the pointer in use.
 * @param {import("./app.js").App} app @param {import("./pointer.js").Press} press
 * @param {HTMLElement} hint
 */
export function mountCrosshair({ view, camera, tools, selection }, press, hint) {
  const { canvas } = view;
  /** In the world, so that it stays on the grid. @type {number[] | null} */
  let point = null;
  let tabbedTo = false;

  /** @param {number[]} at */
  function place(at) {
    const [px, py] = camera.toScreen(at);
    return { px, py, shift: false, touch: false };
  }

  /** @param {number[]} at */
  function onGrid([x, y]) {
    const { fine } = camera.grid;
    const [left, top] = camera.toWorld(0, 0);
    const [right, bottom] = camera.toWorld(camera.width, camera.height);
    return [clamp(x, left, right), clamp(y, bottom, top)].map((v) => Math.round(v / fine) * fine);
  }

  function onSelection() {
    const [body] = selection.present;
    return body ? [body.x, body.y] : null;
  }

  function showHint() {
    const toolHint = tools.current?.hint ?? "";
    if (point) setText(hint, press.active ? HINTS.pressed : HINTS.aiming);
    else setText(hint, tabbedTo ? `${toolHint} ${HINTS.hidden}` : toolHint);
    canvas.classList.toggle("by-keyboard", tabbedTo || point !== null);
    canvas.style.cursor = tools.current?.cursor ?? "";
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was for the pointer */
  function takeKey({ key, shiftKey, repeat }) {
    if (key === "Enter") {
      if (repeat) return true;
      if (!point)
        point = onSelection() ?? onGrid(camera.toWorld(camera.width / 2, camera.height / 2));
      else if (press.active) press.up(place(point));
      else press.down(place(point));
    } else if (key === "Escape" && press.active) {
      press.cancel();
    } else if (key === "Escape" && point) {
      point = null;
    } else if (key in ARROW_KEYS && point) {
      const step = shiftKey ? camera.grid.strong : camera.grid.fine;
      point = onGrid([point[0] + ARROW_KEYS[key][0] * step, point[1] + ARROW_KEYS[key][1] * step]);
      press.move(place(point));
    } else {
      return false;
    }
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (takeKey(event)) event.preventDefault();
    showHint();
  });
  canvas.addEventListener("focus", () => {
    tabbedTo = canvas.matches(":focus-visible");
    showHint();
  });
  for (const type of ["blur", "pointerdown"]) {
    canvas.addEventListener(type, () => {
      if (point && type === "blur") press.cancel();
      point = null;
      tabbedTo = false;
      showHint();
    });
  }
  // Stepping through the bodies takes the pointer along, which is how a joint finds them.
  selection.on("change", () => {
    if (point) point = onSelection() ?? point;
  });
  tools.on("change", showHint);
  tools.on("chosen", () => canvas.focus({ preventScroll: true }));

  view.addLayer("crosshair", (ctx) => {
    if (!point) return;
    const [x, y] = camera.toScreen(point);
    for (const style of [
      { color: theme.colors.canvas, width: 6 },
      { color: theme.colors.focus, width: 2 },
    ]) {
      strokeLine(ctx, [x - 14, y], [x + 14, y], style);
      strokeLine(ctx, [x, y - 14], [x, y + 14], style);
    }
    drawLabel(ctx, formatPoint(point), x + 12, y + 20, { align: "left", size: 12 });
  });
}
