/** The dialog in which a lesson is written. Nothing reaches the class until it is saved. */

import { useLayoutEffect, useState } from "preact/hooks";
import { valueAt } from "../core/nested.ts";
import { t } from "../core/text.ts";
import { faultOf } from "../lesson/faults.ts";
import { sceneName } from "../room/saving.ts";
import { Button } from "../ui/button.tsx";
import { Segmented } from "../ui/choices.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { useFocusHeir } from "../ui/hooks.ts";
import { Problem } from "../ui/parts.tsx";
import type { Draft } from "./draft.ts";
import { Editing } from "./fields.tsx";
import { MorePage } from "./more-page.tsx";
import { PAGES, type Page, pageOf, placeOf } from "./places.ts";
import { Problems } from "./problems.tsx";
import { HomeworkPage, QuestionsPage } from "./question-pages.tsx";
import { SlidersPage } from "./sliders-page.tsx";
import { TablePage } from "./table-page.tsx";
import { TextPage } from "./text-page.tsx";

const CONTENTS = {
  text: TextPage,
  questions: QuestionsPage,
  sliders: SlidersPage,
  table: TablePage,
  homework: HomeworkPage,
  more: MorePage,
};

export function openEditor(draft: Draft) {
  draft.status = null; // Undo would by now take back something else.
  openDialog(t("Edit lesson"), () => <Editor draft={draft} />, "author");
}

function Editor({ draft }: { draft: Draft }) {
  const { room } = draft.session;
  const { doc, failure } = draft;
  const [chosen, setPage] = useState<Page>("text");
  // Anyone else is not sent the questions, nor all of the sliders.
  const page = room.isTeacher ? chosen : "text";
  const Content = CONTENTS[page];
  useLayoutEffect(() => {
    if (failure?.path.length) setPage(pageOf(failure.path));
  }, [failure]);
  const ref = useFocusHeir<HTMLDivElement>((own) => own);
  const problems = room.settings.problems.filter(
    ({ field, values }) => valueAt(doc, field) === values.typed,
  );
  return (
    <Editing.Provider value={draft}>
      {room.isTeacher && (
        <Segmented
          label={t("Parts of the lesson")}
          options={Object.entries(PAGES) as [Page, string][]}
          value={page}
          onChange={setPage}
        />
      )}
      <div key={page} class="author-page stack" tabIndex={-1} ref={ref}>
        <Notices draft={draft} />
        <Problems problems={problems} doc={doc} mend={(path, value) => draft.set(path, value)} />
        {draft.schema && <Content />}
      </div>
      <Footer draft={draft} />
    </Editing.Provider>
  );
}

function Notices({ draft }: { draft: Draft }) {
  const { doc, saved } = draft;
  const clashes = draft.clashes.map((path) => {
    const [place, theirs] = [placeOf(path, doc), valueAt(saved, path)];
    return (
      <div key={path.join()} class="notice warn row" role="status">
        <span class="grow">
          {t("{place} has also been changed on another device.", { place })}
          {typeof theirs === "string" && <q>{theirs}</q>}
        </span>
        <Button
          label={t("Keep mine")}
          kind="small"
          onClick={() => draft.settle(path, valueAt(doc, path))}
        />
        <Button label={t("Take that")} kind="small" onClick={() => draft.settle(path, theirs)} />
      </div>
    );
  });
  const others = draft.others.map((other) => (
    <div key={other.base.title} class="notice row">
      <span class="grow">
        {t("You also have an unsaved draft of “{title}”.", {
          title: sceneName(other.base.title),
        })}
      </span>
      <Button label={t("Use it here")} kind="small" onClick={() => draft.adopt(other)} />
      <Button label={t("Delete it")} kind="small" onClick={() => draft.forget(other)} />
    </div>
  ));
  return [...clashes, ...others];
}

function Footer({ draft }: { draft: Draft }) {
  const { failure, status, isChanged } = draft;
  const ref = useFocusHeir<HTMLDivElement>((own) => own);
  const place = failure?.path.length ? placeOf(failure.path, draft.doc) : null;
  const fault = failure ? faultOf(failure.error, t("The text")) : "";
  return (
    <div class="author-foot row" tabIndex={-1} ref={ref}>
      <Problem text={place ? t("{name}: {value}", { name: place, value: fault }) : fault} />
      <span class="grow muted" role="status">
        {isChanged
          ? t("Not saved yet. This browser keeps your draft.")
          : status === "saved" && t("Saved.")}
      </span>
      <Button
        label={t("Undo")}
        kind="quiet small"
        disabled={!draft.canUndo}
        onClick={() => draft.undo()}
      />
      <Button
        label={t("Discard the draft")}
        kind="quiet small"
        disabled={!isChanged}
        onClick={() => draft.discard()}
      />
      {/* Never disabled: a number that is being typed counts only once this is pressed. */}
      <Button
        label={t("Save")}
        kind="primary"
        onClick={() => draft.isChanged && draft.status !== "saving" && draft.save()}
      />
    </div>
  );
}
