/** The results table on the screen page. */

import { openQuestion } from "../classroom/question/current.ts";
import { watch } from "../core/observable.ts";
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
  const { room, panels } = app;
  const running = () => {
    const { id, stage } = room.state.experiment ?? {};
    return !room.isPupil && stage !== "over" && id;
  };
  const showIfRunning = () => running() && panels.show("results");
  watch(running, showIfRunning);
  // A lesson opens its own panel at the first frame, but a question that is up comes first of all.
  room.once("frame", () => queueMicrotask(() => openQuestion(app) || showIfRunning()));
}
