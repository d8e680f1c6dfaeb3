/** The results table on the screen page. */

import { t } from "../core/text.ts";
import type { App } from "../screen/app.ts";
import { RESULTS_ICON } from "./icons.ts";
import { ResultsPanel } from "./panel.tsx";

export function mountResults(app: App) {
  app.panels.add({
    id: "results",
    label: t("Results"),
    icon: RESULTS_ICON,
    order: 25,
    content: () => <ResultsPanel session={app} />,
  });
}
