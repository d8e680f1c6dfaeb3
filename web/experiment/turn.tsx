/** Whether a pupil's page shows the class experiment. A phone asks this before it has its code. */

import { signal } from "@preact/signals";
import { CLASS_ICONS } from "../classroom/icons.ts";
import { openQuestion, questionStage } from "../classroom/question/current.ts";
import { t } from "../core/text.ts";
import type { Session } from "../room/session.ts";
import { Button } from "../ui/button.tsx";

/** What the pupil chose to see. It holds until the teacher moves on. */
const choice = signal({ moment: "", isInFront: false });

export function openExperiment({ room }: Session) {
  const { experiment } = room.state;
  return experiment && experiment.stage !== "over" && room.isPupil ? experiment : null;
}

function momentOf(session: Session) {
  const { id, stage } = openExperiment(session) ?? {};
  return `${id} ${stage} ${questionStage(session)}`;
}

/** Whether an experiment takes the page. A question comes first. */
export function isExperimentInFront(session: Session) {
  const { moment, isInFront } = choice.value;
  const isWanted = moment === momentOf(session) ? isInFront : !openQuestion(session);
  return isWanted && openExperiment(session) !== null;
}

export function putExperiment(session: Session, isInFront: boolean) {
  choice.value = { moment: momentOf(session), isInFront };
}

export function BackToExperiment({ session }: { session: Session }) {
  if (!openExperiment(session)) return null;
  return (
    <Button
      label={t("Back to the experiment")}
      icon={CLASS_ICONS.flask}
      kind="reopen"
      onClick={() => putExperiment(session, true)}
    />
  );
}
