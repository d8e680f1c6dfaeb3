/** A class experiment on the projector: how far the class has come, and the host's next steps. */

import { goToCopy } from "../classroom/pupil/own-copy.tsx";
import { saveHostKey } from "../core/storage.ts";
import { t, tn } from "../core/text.ts";
import { leaveOffDesk } from "../desk/remembered.ts";
import type { ExperimentState, SetExperiment, TablePlot } from "../generated/protocol.ts";
import { command, type Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";
import { useFocusHeir } from "../ui/hooks.ts";
import { toastError } from "../ui/toast.tsx";
import { tableOf, useTable } from "./table.ts";
import { nameOfExperiment } from "./words.ts";

type Props = { session: Session; experiment: ExperimentState };

export function ExperimentControls({ session, experiment }: Props) {
  const { stage, points, senders, sketches } = experiment;
  const asked = Math.max(session.room.state.pupils, stage === "sketch" ? sketches : senders);
  return (
    <div class="row experiment-bar">
      <strong class="number grow" role="status">
        {stage === "sketch"
          ? t("{sketches} of {asked} have sketched", { sketches, asked })
          : tn(
              "{count} point, from {senders} of {asked}",
              "{count} points, from {senders} of {asked}",
              points,
              { senders, asked },
            )}
      </strong>
      {session.room.isHost && <Steps session={session} experiment={experiment} />}
    </div>
  );
}

function Steps({ session, experiment }: Props) {
  const { stage, sketches, sketches_shown } = experiment;
  const spec = useTable(session)?.spec;
  const ref = useFocusHeir<HTMLDivElement>((row) => row?.querySelector("button"));
  const set = (fields: Omit<SetExperiment, "type">) => () =>
    command(session, { type: "set_experiment", ...fields });
  const replot = (change: Partial<TablePlot>) => () =>
    tableOf(session)
      .changeSpec(({ plot }) => ({ plot: { ...plot, ...change } }))
      .catch(toastError);

  // After sketches, the axes are still those that pupils drew on.
  const lessons = session.room.lesson.table?.plot;
  const [vary, find] = [lessons?.x, lessons?.y].map((name) =>
    spec?.columns.find((one) => one.name === name),
  );
  const isPlain = spec?.plot && !spec.plot.fit && spec.plot.x === experiment.vary.name;
  const isLessons = session.room.lesson.experiment?.vary === experiment.vary.name;
  return (
    <div class="row" ref={ref}>
      {stage === "sketch" && (
        <Button
          label={t("Start measuring")}
          kind="primary small"
          onClick={set({ stage: "measure" })}
        />
      )}
      {sketches > 0 && (
        <Button
          label={t("Sketches")}
          kind="small"
          pressed={sketches_shown}
          onClick={set({ sketches_shown: !sketches_shown })}
        />
      )}
      {stage !== "sketch" && isPlain && isLessons && lessons?.fit && vary && find && (
        <Button
          label={t("Fit {name}", { name: nameOfExperiment({ vary, find }) })}
          kind="small wrapping"
          onClick={replot({ ...lessons, theory: spec.plot?.theory })}
        />
      )}
      {stage !== "sketch" && spec?.plot && spec.columns.some(({ theory }) => theory) && (
        <Button
          label={t("Reveal the theory")}
          kind="small"
          pressed={spec.plot.theory}
          onClick={replot({ theory: !spec.plot.theory })}
        />
      )}
      {stage === "over" ? (
        <Button label={t("Reopen")} kind="small" onClick={set({ stage: "measure" })} />
      ) : (
        <Button label={t("End the experiment")} kind="small" onClick={set({ stage: "over" })} />
      )}
    </div>
  );
}

/** In a private copy, whose "Back to class" returns here. */
export async function openRun(session: Session, row: number) {
  const copy = await command(session, { type: "open_point", row });
  if (!copy) return;
  saveHostKey(copy.code, copy.host_key);
  leaveOffDesk(copy.code);
  goToCopy(copy.code);
}
