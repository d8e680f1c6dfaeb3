/** Measuring: overlays on the scene, charts under it, and the panel that chooses them. */

import type { Box } from "../canvas/draw.ts";
import { t } from "../core/text.ts";
import type { App } from "../screen/app.ts";
import { Dock } from "./chart/dock.ts";
import { Catalog } from "./data/channels.ts";
import { Readouts } from "./data/readouts.ts";
import { saveScenePicture } from "./export.ts";
import { mountFrame } from "./frame.ts";
import { MEASURE_ICONS } from "./icons.ts";
import { mountCenterOfMass } from "./overlay/center-of-mass.ts";
import { mountEnergyZero } from "./overlay/energy-zero.ts";
import type { Instrument } from "./overlay/instrument.tsx";
import { mountPaths } from "./overlay/paths.ts";
import { createProtractor } from "./overlay/protractor.ts";
import { createRuler } from "./overlay/ruler.ts";
import { mountVectors } from "./overlay/vectors.ts";
import { MeasurePanel } from "./panel/panel.tsx";
import { Setup } from "./setup.ts";

/** What each part of measuring is given. */
export interface Bench {
  app: App;
  setup: Setup;
  readouts: Readouts;
  catalog: Catalog;
  dock: Dock;
  instruments: Instrument[];
  /** What the trails cover in this picture. */
  trailBoxes: Box[];
}

export function mountMeasuring(app: App) {
  const { panels, shortcuts, menu } = app;
  const setup = new Setup(app);
  const readouts = new Readouts(app);
  const catalog = new Catalog(app);
  const dock = new Dock(app, setup, readouts);
  const instruments = [createRuler(app, setup), createProtractor(app, setup)];
  const bench: Bench = { app, setup, readouts, catalog, dock, instruments, trailBoxes: [] };
  for (const mount of [mountFrame, mountPaths, mountEnergyZero, mountCenterOfMass, mountVectors])
    mount(bench);

  panels.add({
    id: "measure",
    label: t("Measure"),
    icon: MEASURE_ICONS.ruler,
    order: 20,
    content: () => <MeasurePanel bench={bench} />,
    available: () => catalog.loaded,
  });
  shortcuts.add({ key: "m", label: t("Measure panel"), run: () => panels.toggleByKey("measure") });
  menu.add({
    label: t("Save picture"),
    icon: MEASURE_ICONS.picture,
    run: () => saveScenePicture(app),
  });
  return bench;
}
