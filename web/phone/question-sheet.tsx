/** A question takes the pad's place. The pupil can swap between the two until it is taken down. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { QuestionCard } from "../classroom/question/card.tsx";
import { openQuestion, questionStage } from "../classroom/question/current.ts";
import { t } from "../core/text.ts";
import type { Blower } from "../room/wind.ts";
import { Button } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";
import type { Tilt } from "./tilt.ts";

export function useQuestionSheet(phone: Blower, tilt: Tilt) {
  const question = openQuestion(phone);
  const stage = questionStage(phone);
  /** The stage at which the pupil went back to the wind. The next comes to the front again. */
  const [putAside, setPutAside] = useState<string | null>(null);
  const asking = question !== null && putAside !== stage;
  const dial = useRef<HTMLButtonElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  const wasAsking = useRef(false);
  useLayoutEffect(() => {
    // What had the focus may just have gone out of sight.
    if (asking) {
      heading.current?.focus();
      tilt.turn(false);
      phone.wind.release();
    } else if (wasAsking.current) {
      dial.current?.focus();
    }
    wasAsking.current = asking;
  }, [asking, stage]);

  const label = question?.revealed ? t("See the answers") : t("Back to the question");
  return {
    asking,
    dial,
    reopen: question && !asking && (
      <Button label={label} kind="reopen" onClick={() => setPutAside(null)} />
    ),
    card: (
      <QuestionCard session={phone} kind="card" heading={heading}>
        <Button
          label={t("Back to the wind")}
          icon={ICONS.wind}
          onClick={() => setPutAside(stage)}
        />
      </QuestionCard>
    ),
  };
}
