/** What a builder must know: whether a change lasts, and what is in the way of a run. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/text.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import type { Misplaced } from "./misplaced.ts";
import type { Placer } from "./placer.ts";

/** @param field the one that it stands beside, or null over the scene */
export function RunOnly({ placer, field }: { placer: Placer; field: string | null }) {
  const { runOnly } = placer;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (field) ref.current?.scrollIntoView({ block: "nearest" });
  }, [runOnly]);
  if (runOnly?.field !== field) return null;
  const keep = () =>
    placer.makeStart().then(() => toast(t("After a reset, it starts like this.")), toastError);
  return (
    <div class="notice warn run-only" role="status" ref={ref}>
      <span>{t("Changed for this run only.")}</span>
      <Button label={t("Make it the start")} kind="small" onClick={keep} />
    </div>
  );
}

export function BuildNotices({
  app: { room, tools },
  placer,
  misplaced,
}: {
  app: App;
  placer: Placer;
  misplaced: Misplaced;
}) {
  return (
    <>
      {tools.building && room.atStart && room.lab.rewound && (
        <p class="notice build-notice">{t("Time zero. A change ends the last run.")}</p>
      )}
      {tools.building && !room.atStart && !placer.runOnly && (
        <p class="notice build-notice">
          {t("What you add stays. Only the host can go back to time zero.")}
        </p>
      )}
      <RunOnly placer={placer} field={null} />
      <span class="visually-hidden" role="status">
        {misplaced.words.join(". ")}
      </span>
    </>
  );
}
