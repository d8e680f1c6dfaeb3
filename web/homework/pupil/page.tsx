/** An assignment for a pupil. */

import { signal } from "@preact/signals";
import { readStored, writeStored } from "../../core/storage.ts";
import { ofLesson, t } from "../../core/text.ts";
import type { WorkView } from "../../generated/protocol.ts";
import { confirm } from "../../home/desk/confirm.tsx";
import { SmallPage } from "../../home/small-page.tsx";
import { Button } from "../../ui/button.tsx";
import { useTitle, useWindowEvent } from "../../ui/hooks.ts";
import { Footer, PrintReport } from "../frame.tsx";
import { assignmentId, useRefresh } from "../link.ts";
import { Report, usePrintedReport } from "../report.tsx";
import { spacedCode, standing } from "../words.tsx";
import { OwnWork, type Pass, randomSecret } from "./own-work.ts";
import { SignIn } from "./sign-in.tsx";
import { Steps } from "./steps.tsx";

const PASS = `homework:${assignmentId}`;
const current = signal<OwnWork | null>(null);

/** Its secret is stored before it is used, so that a reply that is lost locks nobody out. */
function ownPass() {
  const pass = readStored<Pass>(PASS) ?? { pupil: "", device: randomSecret() };
  writeStored(PASS, pass);
  return pass;
}

function begin(pass: Pass, view: WorkView | null) {
  writeStored(PASS, pass);
  const own: OwnWork = new OwnWork(pass, view, () => current.value === own && signOut(own));
  current.value = own;
}

/** What is not saved yet stays, for when the same pupil is back. */
function signOut(own: OwnWork) {
  writeStored(`${own.shelf}bench`, null);
  writeStored(PASS, null);
  current.value = null;
}

export function resume() {
  const pass = ownPass();
  if (pass.pupil) begin(pass, null);
}

export function PupilPage() {
  if (current.value) return <WorkPage own={current.value} />;
  const { device } = ownPass();
  return <SignIn device={device} onEntered={(work) => begin({ pupil: work.id, device }, work)} />;
}

function WorkPage({ own }: { own: OwnWork }) {
  const work = own.shown;
  useRefresh(() => own.sync(), own);
  usePrintedReport(() => own.shown);
  useTitle(work && ofLesson(work.brief.title));
  // Leaving a cell takes its number.
  useWindowEvent("pagehide", () => (document.activeElement as HTMLElement | null)?.blur());
  if (!work || !own.view) {
    return (
      <SmallPage headline={t("Homework")} advice={own.trouble || t("Connecting…")}>
        {null}
      </SmallPage>
    );
  }
  const { brief, name, code } = work;

  function askToLeave() {
    const text = own.isSaved
      ? t("To open your work again, you need your name and your code, {code}.", {
          code: spacedCode(code),
        })
      : t(
          "Some of your work is not saved yet. It is sent when you sign in here again, with your code {code}.",
          {
            code: spacedCode(code),
          },
        );
    confirm(t("Sign out"), text, async () => signOut(own));
  }

  return (
    <div class="homework">
      <header class="stack">
        <div class="row">
          <h1 class="grow">{ofLesson(brief.title) || t("Homework")}</h1>
          <PrintReport />
          <Button label={t("Sign out")} kind="quiet small" onClick={askToLeave} />
        </div>
        <p class="row spread">
          <b>{name}</b>
          <span class="muted">{standing(brief)}</span>
        </p>
        <p class="row own-code">
          <span>{t("Your code")}</span>
          <code>{spacedCode(code)}</code>
          <span class="muted">{t("Write it down. It opens your work on another device.")}</span>
        </p>
      </header>
      <main class="stack">
        {brief.open ? <Steps own={own} work={work} /> : <Report work={own.view} />}
        <Saving own={own} isOpen={brief.open} />
      </main>
      <Footer />
    </div>
  );
}

function Saving({ own, isOpen }: { own: OwnWork; isOpen: boolean }) {
  const { isSaved, trouble: reason } = own;
  if (!isOpen && isSaved) return null;
  const waits = !isSaved && (reason || !isOpen);
  return (
    <p
      class={waits ? "saving notice warn" : `saving chip ${isSaved ? "done" : ""}`}
      role={waits ? "alert" : undefined}
    >
      {isSaved && t("Saved")}
      {!isSaved && !waits && t("Saving…")}
      {waits &&
        (isOpen
          ? t("Not saved yet, but kept on this device. {reason}", { reason })
          : t(
              "Your last changes came too late. This device keeps them, and sends them if your teacher opens the assignment again.",
            ))}
    </p>
  );
}
