/** Buttons and keys that move the camera. */

import type { Camera } from "../canvas/camera.ts";
import { t } from "../core/text.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import { IconButton } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";
import type { App } from "./app.ts";
import { SCREEN_ICONS } from "./icons.ts";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 60;

function controls(camera: Camera) {
  const zoom = (factor: number) => () => camera.zoomAt(camera.width / 2, camera.height / 2, factor);
  return [
    { key: "-", label: t("Zoom out"), icon: ICONS.minus, run: zoom(1 / ZOOM_STEP) },
    { key: "+", label: t("Zoom in"), icon: ICONS.plus, run: zoom(ZOOM_STEP) },
    { key: "0", label: t("Fit the scene"), icon: SCREEN_ICONS.fit, run: () => camera.fit() },
  ];
}

export function mountZoomKeys({ camera, shortcuts }: App) {
  for (const control of controls(camera)) {
    shortcuts.add(control);
    if (control.key === "+") shortcuts.add({ key: "=", run: control.run });
  }
  shortcuts.add({
    key: "shift+arrows",
    label: t("Pan"),
    run: ({ key }) =>
      camera.panBy(-ARROW_KEYS[key][0] * PAN_PIXELS, ARROW_KEYS[key][1] * PAN_PIXELS),
  });
}

export function ZoomButtons({ camera }: { camera: Camera }) {
  return (
    <div class="underbar-zoom">
      {controls(camera).map(({ key, label, icon, run }) => (
        <IconButton
          key={key}
          label={label}
          icon={icon}
          kind={key === "0" ? "quiet small" : "quiet small zoom-step"}
          onClick={run}
        />
      ))}
    </div>
  );
}
