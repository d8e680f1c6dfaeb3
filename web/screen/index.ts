/** What every screen has: the first tools, the camera's keys and the menu. */

import { Refusal } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { ICONS } from "../ui/icons.ts";
import { toastError } from "../ui/toast.tsx";
import type { App } from "./app.ts";
import { mountGrabTool } from "./grab-tool.ts";
import { SCREEN_ICONS } from "./icons.ts";
import { KeyPointer } from "./key-pointer.ts";
import { mountOverlays } from "./overlays.ts";
import { mountWindTool } from "./wind-tool.ts";
import { mountZoom } from "./zoom.tsx";

export function mountScreen(app: App) {
  const pointer = new KeyPointer(app);
  mountWindTool(app);
  mountGrabTool(app);
  const zoom = mountZoom(app);
  mountOverlays(app);
  mountPageMenu(app);
  app.connection.on("error", (failure) => toastError(Refusal.from(failure)));
  app.onLesson(
    // Not what "Keep this view" changes.
    ({ summary, question, text, tools }) => [summary, question, text, tools],
    () => {
      const before = app.room.frame?.cut;
      // Its bodies come with the frame. If they do not jump, only the words were edited.
      app.room.once("frame", ({ cut }) => {
        if (cut === before) return;
        app.camera.fit();
        app.tools.startOver();
      });
    },
  );
  const collisions = app.menu.addSwitch("panels", "collisions", t("Collision log"));
  return { pointer, collisions, zoom };
}

function mountPageMenu({ menu, shortcuts, room, embedded }: App) {
  menu.add({ label: t("Light or dark"), icon: ICONS.moon, run: () => theme.toggle() });
  menu.add({
    label: t("Full screen"),
    icon: SCREEN_ICONS.fullScreen,
    available: () => document.fullscreenEnabled === true,
    run() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    },
  });
  menu.add({
    label: t("Use as a wind pad"),
    icon: SCREEN_ICONS.phone,
    available: () => !embedded && !room.state.personal,
    run: () => location.assign("?view=phone"),
  });
  const run = () => shortcuts.showHelp();
  menu.add({ label: t("Keyboard"), icon: SCREEN_ICONS.keyboard, run });
  shortcuts.add({ key: "?", label: t("This list"), run });
}
