/** What every screen has: heading, notices, the first tools, camera controls and the menu. */
import { byId, setText } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { UNTITLED } from "../core/remembered.js";
import { statusBadge } from "../core/status.js";
import { theme } from "../core/theme.js";
import { mountCollisionLog } from "./collision-log.js";
import { mountCrosshair } from "./crosshair.js";
import { mountGrabTool } from "./grab-tool.js";
import { SCREEN_ICONS } from "./icons.js";
import { mountNotices } from "./notices.js";
import { mountOverlays } from "./overlays.js";
import { listenToPointers, Press } from "./pointer.js";
import { mountWindTool } from "./wind-tool.js";
import { mountZoom } from "./zoom.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
export function mount(app) {
  mountHeading(app);
  mountNotices(app);
  const press = new Press(app.tools, app.view);
  listenToPointers(app.view, press);
  mountCrosshair(app, press, byId("hint"));
  mountWindTool(app);
  mountGrabTool(app);
  mountZoom(app, byId("zoom"));
  mountOverlays(app);
  mountCollisionLog(app);
  mountPageMenu(app);
}

/** @param {App} app */
function mountHeading({ connection, room, view, embedded }) {
  byId("heading").append(statusBadge(connection));
  document.body.classList.toggle("embedded", embedded);
  if (embedded) byId("brand").setAttribute("target", "_blank");
  room.on("settings", () => {
    const title = room.settings.title || UNTITLED;
    setText(byId("title"), title);
    document.title = `${title} · Gustlab`;
    view.canvas.parentElement?.classList.toggle("open", !room.settings.walls);
  });
}

/** @param {App} app */
function mountPageMenu({ menu, shortcuts, room, embedded }) {
  menu.add({ label: "Light or dark", icon: ICONS.moon, onClick: () => theme.toggle() });
  menu.add({
    label: "Full screen",
    icon: SCREEN_ICONS.fullScreen,
    available: () => document.fullscreenEnabled,
    onClick() {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    },
  });
  menu.add({
    label: "Use as a wind pad",
    icon: SCREEN_ICONS.phone,
    available: () => !embedded && !room.state.personal,
    onClick: () => location.assign("?view=phone"),
  });
  const showHelp = () => shortcuts.showHelp();
  menu.add({ label: "Keyboard", icon: SCREEN_ICONS.keyboard, onClick: showHelp });
  shortcuts.add({ key: "?", label: "This list", run: showHelp });
}
