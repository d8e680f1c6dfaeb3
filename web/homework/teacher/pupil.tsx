/** One pupil's work for their teacher, who comments on it and helps with its name and code. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { deskApi } from "../../core/desk-key.ts";
import { codeOf, explain } from "../../core/refusal.ts";
import { readStored, writeStored } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import type { ClassView, WorkView } from "../../generated/protocol.ts";
import { confirm } from "../../home/desk/confirm.tsx";
import { Button } from "../../ui/button.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { Problem } from "../../ui/parts.tsx";
import { PrintReport } from "../frame.tsx";
import { assignmentId, useRefresh } from "../link.ts";
import { Report, usePrintedReport } from "../report.tsx";
import { LONGEST_ANSWER, LONGEST_NAME, spacedCode } from "../words.tsx";
import { DESK_API } from "./class.tsx";

/** A pause in typing. */
const SAVE_AFTER_MS = 700;
const RETRY_MS = 3000;

type Help = (wish: object) => Promise<WorkView>;

export function PupilWork({ id, view }: { id: string; view: ClassView }) {
  const [work, setWork] = useState<WorkView | null>(null);
  const [problem, setProblem] = useState("");
  const path = `${DESK_API}/pupils/${id}`;
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  /** In turn, so that an earlier reply never replaces a later one. */
  function ask(wish?: object) {
    const asked = queue.current.then(() => deskApi<WorkView>(path, wish));
    queue.current = asked.then(setWork, () => {});
    return asked;
  }

  useRefresh(() => ask().catch((error) => setProblem(explain(error))));
  usePrintedReport(() => work);
  const begun = view.pupils.flatMap(({ work }) => work?.id ?? []);
  const next = begun[begun.indexOf(id) + 1];
  return (
    <>
      <div class="row">
        <h2 class="grow pupil-name" tabIndex={-1}>
          {work?.name}
        </h2>
        <a href="#all">{t("All pupils")}</a>
        {next && <a href={`#${next}`}>{t("Next pupil")}</a>}
        <PrintReport />
      </div>
      {!work && <Problem text={problem} />}
      {work && (
        <>
          <Access work={work} view={view} help={ask} erase={() => deskApi(`${path}/erase`, {})} />
          <Report
            work={work}
            commenter={(index, text) => (
              <Commenter
                {...{ id, index, text }}
                isWhole={index === work.steps.length}
                help={ask}
              />
            )}
          />
        </>
      )}
    </>
  );
}

interface CommenterProps {
  id: string;
  index: number;
  text: string;
  isWhole: boolean;
  help: Help;
}

/** What is typed stays in this browser until the server has it. */
function Commenter({ id, index, text, isWhole, help }: CommenterProps) {
  const name = `comment:${assignmentId}:${id}:${index}`;
  const [draft, setDraft] = useState(() => readStored<string>(name));
  const [problem, setProblem] = useState("");
  const timer = useRef(0);

  function saveIn(milliseconds: number) {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(save, milliseconds);
  }

  async function save() {
    const typed = readStored<string>(name);
    if (typed === null) return;
    try {
      await help({ comments: { [index]: typed } });
      setProblem("");
      if (readStored(name) !== typed) return;
      writeStored(name, null);
      setDraft(null);
    } catch (error) {
      setProblem(t("Not saved yet, but kept on this device. {reason}", { reason: explain(error) }));
      if (["offline", "unavailable", "storage"].includes(codeOf(error) ?? "")) saveIn(RETRY_MS);
    }
  }

  useLayoutEffect(() => saveIn(0), []);
  const label = isWhole
    ? t("Comment on the whole work")
    : t("Comment on step {number}", { number: index + 1 });
  return (
    <div class="field commenter">
      <textarea
        class="input"
        aria-label={label}
        placeholder={label}
        rows={isWhole ? 3 : Math.min(6, 1 + Math.floor((draft ?? text).length / 60))}
        maxLength={LONGEST_ANSWER}
        value={draft ?? text}
        onInput={({ currentTarget: { value } }) => {
          writeStored(name, value);
          setDraft(value);
          saveIn(SAVE_AFTER_MS);
        }}
      />
      {problem ? (
        <Problem text={problem} />
      ) : (
        (draft ?? text) && (
          <p class="muted">{draft === null ? t("Saved. The pupil sees it.") : t("Saving…")}</p>
        )
      )}
    </div>
  );
}

interface AccessProps {
  work: WorkView;
  view: ClassView;
  help: Help;
  erase(): Promise<unknown>;
}

function Access({ work: { name, code }, view, help, erase }: AccessProps) {
  const free = view.pupils.filter(({ work }) => !work).map((pupil) => pupil.name);

  const replaceCode = () =>
    confirm(
      t("Give a new code"),
      t("Every device is signed out of this work. The work stays."),
      () => help({ new_code: true }),
    );

  const move = () =>
    openDialog(t("Move to another name"), (close) => (
      <Form
        parts={[
          <p key="why">
            {t("The work keeps its code, and the name {name} is free again.", { name })}
          </p>,
          {
            name: "name",
            label: t("Whose work it is"),
            input: { required: true, maxLength: LONGEST_NAME, list: "free-names" },
          },
          <datalist key="free" id="free-names">
            {free.map((other) => (
              <option key={other} value={other} />
            ))}
          </datalist>,
        ]}
        action={t("Move it")}
        kind="primary"
        onSubmit={async (wish) => {
          location.replace(`#${(await help(wish)).id}`);
          close();
        }}
      />
    ));

  const remove = () =>
    confirm(
      t("Delete for good"),
      t("The work under {name} goes, and the name is free again. This cannot be undone.", { name }),
      () => erase().then(() => location.replace("#all")),
    );

  return (
    <details class="card">
      <summary>{t("Lost code or wrong name")}</summary>
      <div class="row own-code">
        <span>{t("Code")}</span>
        <code>{spacedCode(code)}</code>
        <Button label={t("Give a new code")} kind="small" onClick={replaceCode} />
        <Button label={t("Move to another name")} kind="small" onClick={move} />
        <Button label={t("Delete this work")} kind="small" onClick={remove} />
      </div>
    </details>
  );
}
