/** The page of a pupil during a class experiment: first perhaps a sketch, then their own runs. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CLASS_ICONS } from "../classroom/icons.ts";
import { formatQuantity } from "../core/numbers.ts";
import { t } from "../core/text.ts";
import type { ExperimentState } from "../generated/protocol.ts";
import { nameOfExperiment, titleOf } from "../results/words.ts";
import type { Connection } from "../room/connection.ts";
import { command, type Session } from "../room/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Problem, StatusBadge } from "../ui/parts.tsx";
import { useBench } from "./bench.ts";
import { OwnPoints, PointSender } from "./points.tsx";
import { OwnSketch } from "./sketch.tsx";
import { Trace } from "./trace.tsx";
import { putExperiment } from "./turn.tsx";
import { Workbench } from "./workbench.tsx";

interface Props {
  session: Session;
  experiment: ExperimentState;
  view: Connection["view"];
}

/** Behind a question it is only hidden, and so keeps a sketch or a reading that is not sent yet. */
export function PupilExperiment({ hidden, ...props }: Props & { hidden: boolean }) {
  const { session, experiment } = props;
  const heading = useRef<HTMLHeadingElement>(null);
  const [bench, setBench] = useState<Session | null>(null);
  useLayoutEffect(() => heading.current?.focus(), [experiment.id, experiment.stage, hidden]);
  const isClassLive = session.connection.status === "live";
  return (
    // The keys of the page behind it would blow in the class's room.
    <div class="simple-page" hidden={hidden} onKeyDown={(event) => event.stopPropagation()}>
      <header>
        <IconButton
          label={t("Back to class")}
          icon={CLASS_ICONS.back}
          kind="quiet small back"
          onClick={() => putExperiment(session, false)}
        />
        <h1 ref={heading} tabIndex={-1}>
          {nameOfExperiment(experiment)}
        </h1>
        <StatusBadge connection={((isClassLive && bench) || session).connection} />
      </header>
      <main>
        {experiment.stage === "sketch" ? (
          <OwnSketch key={experiment.id} session={session} experiment={experiment} />
        ) : (
          <Runs key={experiment.id} {...props} onBench={setBench} />
        )}
      </main>
    </div>
  );
}

function Runs({
  session,
  experiment,
  view,
  onBench,
}: Props & { onBench(bench: Session | null): void }) {
  const { bench, problem, retry } = useBench(session, experiment, view);
  const { vary, find, choose, read, instruments, seconds } = experiment;
  useLayoutEffect(() => {
    onBench(bench);
    return () => onBench(null);
  }, [bench]);
  if (problem) {
    return (
      <div class="stack">
        <Problem text={problem} />
        <Button label={t("Try again")} onClick={retry} />
      </div>
    );
  }
  if (!bench) return <p class="muted">{t("Setting up your experiment…")}</p>;
  return (
    <Workbench
      key={bench.connection.code}
      session={bench}
      sliders={choose ? [vary.parameter ?? ""] : []}
      instruments={instruments}
      seconds={seconds}
      lead={!choose && <OwnValue session={session} experiment={experiment} />}
    >
      {read && find.measure && !instruments.includes("stopwatch") && (
        <Trace session={bench} measure={find.measure} />
      )}
      <PointSender session={session} bench={bench} experiment={experiment} />
      <OwnPoints session={session} experiment={experiment} />
    </Workbench>
  );
}

function OwnValue({ session, experiment: { vary } }: Omit<Props, "view">) {
  const dealt = session.room.me?.dealt ?? null;
  return (
    <div class="row own-value">
      <p class="grow" role="status">
        {titleOf(vary)}{" "}
        <b class="slider-value number">
          {dealt === null ? "…" : formatQuantity(dealt, vary.unit, 6)}
        </b>
      </p>
      <Button
        label={t("Another value")}
        kind="small"
        onClick={() => command(session, { type: "next_value" })}
      />
    </div>
  );
}
