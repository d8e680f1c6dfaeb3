/** The home page. */
import { button, byId, setPressed } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { sceneFilePicker } from "../core/scene-file.js";
import { theme } from "../core/theme.js";
import { showGallery } from "./gallery.js";
import { joinForm } from "./join.js";
import { showRecent } from "./recent.js";
import { startFromFile, startRoom } from "./start.js";

const darkSwitch = button({
  label: "Dark theme",
  icon: ICONS.moon,
  iconOnly: true,
  kind: "quiet",
  onClick: () => theme.toggle(),
});
theme.on("change", () => setPressed(darkSwitch, theme.isDark));
setPressed(darkSwitch, theme.isDark);
byId("masthead").append(darkSwitch);

byId("open-file").addEventListener("click", sceneFilePicker(startFromFile));
byId("start").addEventListener("click", () => startRoom({}));

byId("join").append(joinForm());
showRecent(byId("recent"));
showGallery(byId("gallery"));
