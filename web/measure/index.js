/** Measuring: overlays on the scene, charts under it, and the panel that chooses them. */
import { onLessonChange } from "../lesson/current.js";
import { mountDock } from "./chart/dock.js";
import { loadCatalog } from "./data/channels.js";
import { Readouts } from "./data/readouts.js";
import { mountCenterOfMass } from "./overlay/center-of-mass.js";
import { mountPaths } from "./overlay/paths.js";
import { mountProtractor } from "./overlay/protractor.js";
import { mountRuler } from "./overlay/ruler.js";
import { mountVectors } from "./overlay/vectors.js";
import { mountPanel } from "./panel/panel.js";
import { instrumentsOf, Setup } from "./setup.js";

/** @param {import("../screen/app.js").App} app */
export function mount(app) {
  const setup = new Setup(app);
  const readouts = new Readouts(app);
  setup.on("change", () => readouts.refresh());
  onLessonChange(app.room, (lesson) => setup.open(lesson), instrumentsOf);

  // Asked on each connection until it arrives, so one lost request does not cost the instruments.
  let asked = false;
  app.connection.on("welcome", async () => {
    if (asked) return;
    asked = true;
    const catalog = await loadCatalog().catch(() => null);
    asked = catalog !== null;
    if (!catalog) return;
    const parts = [mountPaths, mountCenterOfMass, mountVectors, mountRuler, mountProtractor];
    for (const mountPart of [...parts, mountDock, mountPanel]) {
      mountPart({ app, setup, readouts, catalog });
    }
    setup.emit("change");
  });
}
