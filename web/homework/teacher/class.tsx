/** Who has done what. */

import { useState } from "preact/hooks";
import { PupilsLink } from "../../classroom/share/homework.tsx";
import { deskApi } from "../../core/desk-key.ts";
import { ofLesson, t } from "../../core/text.ts";
import { TermsForm } from "../../desk/terms.tsx";
import type { ClassView, FileReply, Progress } from "../../generated/protocol.ts";
import { confirm } from "../../home/desk/confirm.tsx";
import { Button } from "../../ui/button.tsx";
import { Switch } from "../../ui/choices.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { SheetButtons } from "../../ui/sheet-buttons.tsx";
import { toastError } from "../../ui/toast.tsx";
import { assignmentId } from "../link.ts";
import { Filled, shortTime, spacedCode, standing } from "../words.tsx";

export const DESK_API = `/api/desk/assignments/${assignmentId}`;

interface ClassProps {
  view: ClassView;
  change(terms: object): Promise<unknown>;
}

export function ClassWork({ view, change }: ClassProps) {
  const { brief, names, names_shown, own_values, varied, steps, figures } = view;
  const terms = { names, names_shown, closes: brief.closes, own_values };

  const editTerms = () =>
    openDialog(t("Date and class list"), (close) => (
      <TermsForm terms={terms} action={t("Save")} onSubmit={(to) => change(to).then(close)} />
    ));

  const handBack = () =>
    confirm(
      t("Hand back"),
      t("Pupils then see their marks and the right answers, and can change nothing more."),
      () => change({ handed_back: true }),
    );

  const exportAll = (wish: object) =>
    deskApi<FileReply>(`${DESK_API}/export`, wish).catch((error) => {
      toastError(error);
      return null;
    });

  return (
    <>
      <section class="card stack">
        <PupilsLink id={assignmentId} />
        <div class="row">
          <b class="grow standing">{standing(brief)}</b>
          <Button label={t("Date and class list")} kind="small" onClick={editTerms} />
          {brief.handed_back ? (
            <Button
              label={t("Hide the marks again")}
              kind="small"
              onClick={() => change({ handed_back: false }).catch(toastError)}
            />
          ) : (
            <Button label={t("Hand back")} kind="small" onClick={handBack} />
          )}
        </div>
        <p class="muted">
          {own_values && varied.length > 0
            ? t("Each pupil gets a value of their own for: {names}", {
                names: varied.map(ofLesson).join(", "),
              })
            : t("All pupils get the same values.")}
        </p>
      </section>
      <Pupils view={view} />
      <section class="card stack">
        <h2>{t("Steps")}</h2>
        <ol class="step-list">
          {steps.map(({ text }, index) => (
            <li key={index}>
              <Filled text={text} figures={figures} />
            </li>
          ))}
        </ol>
      </section>
      <div class="row spread">
        <SheetButtons ask={exportAll} />
        <Button label={t("Delete it all")} kind="quiet small" onClick={confirmErasing} />
      </div>
    </>
  );
}

function confirmErasing() {
  const path = `/api/desk/things/${assignmentId}`;
  const consequence = t(
    "The assignment, its class list and every pupil’s work go from this server. This cannot be undone.",
  );
  confirm(t("Delete for good"), consequence, async () => {
    await deskApi(path, { deleted: true });
    await deskApi(`${path}/erase`, {});
    location.replace("/");
  });
}

function Pupils({ view: { pupils, steps } }: { view: ClassView }) {
  const [showsCodes, setShowsCodes] = useState(false);
  const begun = pupils.flatMap(({ work }) => work ?? []);
  const finished = begun.filter(({ done }) => done.every(Boolean)).length;
  return (
    <section class="card stack">
      <div class="row">
        <h2>{t("Pupils")}</h2>
        <span class="muted grow standing" role="status">
          {t("Begun: {begun}. Finished: {finished}.", { begun: begun.length, finished })}
        </span>
        <Switch label={t("Show codes")} checked={showsCodes} onChange={setShowsCodes} />
      </div>
      {pupils.length === 0 && <p>{t("Nobody has begun yet. Hand out the link.")}</p>}
      <div class="sheet" role="group" aria-label={t("Pupils")} tabIndex={0} hidden={!pupils.length}>
        <table class="progress">
          <thead>
            <tr>
              <th scope="col">{t("Name")}</th>
              {showsCodes && <th scope="col">{t("Code")}</th>}
              {steps.map((_, index) => (
                <th key={index} scope="col">
                  {index + 1}
                </th>
              ))}
              <th scope="col">{t("Correct")}</th>
              <th scope="col">{t("Last change")}</th>
            </tr>
          </thead>
          <tbody>
            {pupils.map(({ name, work }) => (
              <tr key={name}>
                <th scope="row">
                  {work ? <a href={`#${work.id}`}>{name}</a> : name}
                  {work?.commented && <span class="chip">{t("Commented")}</span>}
                </th>
                {showsCodes && <td>{work && <code>{spacedCode(work.code)}</code>}</td>}
                {steps.map((_, index) => (
                  <td key={index}>{work && <Sign work={work} index={index} />}</td>
                ))}
                <td class="number">{work && work.score[1] > 0 && work.score.join(" / ")}</td>
                <td class="muted">{work ? shortTime(work.changed) : t("Not begun")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Sign({ work: { done, right }, index }: { work: Progress; index: number }) {
  const [kind, sign, name] = !done[index]
    ? ["muted", "○", t("Not done")]
    : right[index] === null
      ? ["", "●", t("Done")]
      : right[index]
        ? ["right", "✓", t("Correct")]
        : ["wrong", "✗", t("Not correct")];
  return (
    <b class={kind} role="img" aria-label={name} title={name}>
      {sign}
    </b>
  );
}
