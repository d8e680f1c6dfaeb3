/** Buttons and keys that move the camera. */
import { ARROW_KEYS } from "../core/arrow-keys.js";
import { button } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { SCREEN_ICONS } from "./icons.js";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 60;

/** @param {import("./app.js").App} app @param {HTMLElement} parent */
export function mountZoom({ camera, shortcuts, room }, parent) {
  /** @param {number} factor */
  const zoom = (factor) => camera.zoomAt(camera.width / 2, camera.height / 2, factor);
  const controls = [
    { key: "-", label: "Zoom out", icon: ICONS.minus, run: () => zoom(1 / ZOOM_STEP) },
    { key: "+", label: "Zoom in", icon: ICONS.plus, run: () => zoom(ZOOM_STEP) },
    { key: "0", label: "Fit the scene", icon: SCREEN_ICONS.fit, run: () => camera.fit() },
  ];
  for (const { key, label, icon, run } of controls) {
    const kind = key === "0" ? "quiet small" : "quiet small zoom-step";
    parent.append(button({ label, icon, kind, iconOnly: true, onClick: run }));
    shortcuts.add({ key, label, run });
  }
  shortcuts.add({ key: "=", run: () => zoom(ZOOM_STEP) });
  shortcuts.add({
    key: "shift+arrows",
    label: "Pan",
    run: ({ key }) =>
      camera.panBy(-ARROW_KEYS[key][0] * PAN_PIXELS, ARROW_KEYS[key][1] * PAN_PIXELS),
  });
  room.on("lesson", () => camera.fit());
}
