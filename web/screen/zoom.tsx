/** Buttons and keys that move the camera. */

import { t } from "../core/text.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import { IconButton } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";
import type { App } from "./app.ts";
import { mountFit } from "./fit.ts";
import { SCREEN_ICONS } from "./icons.ts";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 60;

export function mountZoom(app: App) {
  const { camera, shortcuts } = app;
  const zoom = (factor: number) => () => camera.zoomAt(camera.width / 2, camera.height / 2, factor);
  const controls = [
    { key: "-", label: t("Zoom out"), icon: ICONS.minus, run: zoom(1 / ZOOM_STEP) },
    { key: "+", label: t("Zoom in"), icon: ICONS.plus, run: zoom(ZOOM_STEP) },
    { key: "0", label: t("Fit the scene"), icon: SCREEN_ICONS.fit, run: mountFit(app) },
  ];
  for (const control of controls) {
    shortcuts.add(control);
    if (control.key === "+") shortcuts.add({ key: "=", run: control.run });
  }
  shortcuts.add({
    key: "shift+arrows",
    label: t("Pan"),
    run: ({ key }) =>
      camera.panBy(-ARROW_KEYS[key][0] * PAN_PIXELS, ARROW_KEYS[key][1] * PAN_PIXELS),
  });
  return controls;
}

export function ZoomButtons({ controls }: { controls: ReturnType<typeof mountZoom> }) {
  return (
    <div class="underbar-zoom">
      {controls.map(({ key, label, icon, run }) => (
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
