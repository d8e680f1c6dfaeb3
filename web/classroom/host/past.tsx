/** Putting an earlier question up again. */

import { useEffect, useState } from "preact/hooks";
import { t, tn } from "../../core/text.ts";
import type { PastQuestionsReply } from "../../generated/protocol.ts";
import { command, type Session } from "../../room/session.ts";
import { Button } from "../../ui/button.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { RichText } from "../../ui/rich-text.tsx";
import { textsOf } from "../question/current.ts";

export function openPastQuestions(session: Session) {
  openDialog(t("Past questions"), (close) => <PastQuestions session={session} close={close} />);
}

function PastQuestions({ session, close }: { session: Session; close: () => void }) {
  const [known, setKnown] = useState<PastQuestionsReply | null>(null);
  const questions = known?.questions ?? [];

  async function fetchMore() {
    const before = questions[questions.length - 1]?.id;
    const page = await command(session, { type: "past_questions", before });
    if (page) setKnown({ ...page, questions: [...questions, ...page.questions] });
  }
  useEffect(() => void fetchMore(), []);

  function show(question: number) {
    close();
    command(session, { type: "show_question", question });
  }

  return (
    <>
      {known && questions.length === 0 && <p>{t("Nothing has been asked in this room yet.")}</p>}
      <div class="choices">
        {questions.map(({ id, answered, revealed, ...question }) => (
          <button key={id} type="button" class="button choice" onClick={() => show(id)}>
            <span class="grow">
              <RichText text={textsOf(question).text} />
            </span>
            <span class="muted unbroken">{tn("{count} answer", "{count} answers", answered)}</span>
            <span class="chip">{revealed ? t("Show") : t("Reopen")}</span>
          </button>
        ))}
      </div>
      {known?.more && <Button label={t("Earlier questions")} onClick={fetchMore} />}
    </>
  );
}
