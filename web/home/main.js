/** The home page. */
import { button, byId, h, setPressed } from "../core/dom.js";
import { theme } from "../core/theme.js";
import { showGallery } from "./gallery.js";
import { joinForm } from "./join.js";
import { showRecent } from "./recent.js";
import { startFromFile, startRoom } from "./start.js";

const MOON = "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5";

const darkSwitch = button({
  label: "Dark theme",
  icon: MOON,
  iconOnly: true,
  kind: "quiet",
  onClick: () => theme.toggle(),
});
theme.on("change", () => setPressed(darkSwitch, theme.isDark));
setPressed(darkSwitch, theme.isDark);
byId("masthead").append(darkSwitch);

const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  // Otherwise the same file, once mended, could not be chosen again.
  picker.value = "";
  if (file) startFromFile(file);
});
byId("open-file").after(picker);
byId("open-file").addEventListener("click", () => picker.click());
byId("start").addEventListener("click", () => startRoom({}));

byId("join").append(joinForm());
showRecent(byId("recent"));
showGallery(byId("gallery"));
