/** An assignment for its teacher. The address's fragment names the pupil whose work is open. */

import { useRef, useState } from "preact/hooks";
import { deskApi } from "../../core/desk-key.ts";
import { codeOf, explain } from "../../core/refusal.ts";
import { ofLesson, t } from "../../core/text.ts";
import type { ClassView } from "../../generated/protocol.ts";
import { SmallPage } from "../../home/small-page.tsx";
import { useTitle, useWindowEvent } from "../../ui/hooks.ts";
import { Footer } from "../frame.tsx";
import { assignmentId, useRefresh } from "../link.ts";
import { ClassWork, DESK_API } from "./class.tsx";
import { PupilWork } from "./pupil.tsx";

const pupilInAddress = () => /^#([0-9a-f]{16})$/.exec(location.hash)?.[1];

export function TeacherPage() {
  const [view, setView] = useState<ClassView | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const [pupil, setPupil] = useState(pupilInAddress);
  const main = useRef<HTMLElement>(null);
  const latest = useRef(0);
  useWindowEvent("hashchange", () => {
    setPupil(pupilInAddress());
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });

  async function ask(terms?: object) {
    const turn = ++latest.current;
    const answer = await deskApi<ClassView>(DESK_API, terms);
    if (turn !== latest.current) return;
    setView(answer);
    setFailure(null);
  }

  useRefresh(() => ask().catch(setFailure), pupil);
  useTitle(view && ofLesson(view.brief.title));
  const isShutOut = ["forbidden", "not_found"].includes(codeOf(failure) ?? "");
  if (!view || isShutOut) {
    const advice = isShutOut
      ? t("This page is for the teacher who set it, on a computer that has their desk open.")
      : failure
        ? explain(failure)
        : t("Connecting…");
    return (
      <SmallPage headline={t("Homework")} advice={advice}>
        {isShutOut && <a href={`/a/${assignmentId}`}>{t("Open it as a pupil")}</a>}
      </SmallPage>
    );
  }
  return (
    <div class="homework">
      <header class="row">
        <h1 class="grow">{ofLesson(view.brief.title) || t("Homework")}</h1>
        <a href="/">{t("Your desk")}</a>
      </header>
      <main class="stack" ref={main} tabIndex={-1}>
        {failure !== null && (
          <p class="notice warn" role="alert">
            {explain(failure)}
          </p>
        )}
        {pupil ? (
          <PupilWork key={pupil} id={pupil} view={view} />
        ) : (
          <ClassWork view={view} change={ask} />
        )}
      </main>
      <Footer />
    </div>
  );
}
