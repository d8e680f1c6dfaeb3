/** Saying who one is. The code is asked for only where the name has work already. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../core/api.ts";
import { explain, Refusal } from "../../core/refusal.ts";
import { ofLesson, t } from "../../core/text.ts";
import type { Brief, WorkView } from "../../generated/protocol.ts";
import { SmallPage } from "../../home/small-page.tsx";
import { Button } from "../../ui/button.tsx";
import { submitting } from "../../ui/hooks.ts";
import { LanguageSwitch } from "../../ui/language-switch.tsx";
import { Problem } from "../../ui/parts.tsx";
import { useRefresh } from "../link.ts";
import { LONGEST_NAME, standing } from "../words.tsx";
import { API } from "./own-work.ts";

export function SignIn({ device, onEntered }: { device: string; onEntered(work: WorkView): void }) {
  const [brief, setBrief] = useState<Brief | null>(null);
  const [name, setName] = useState("");
  const [needsCode, setNeedsCode] = useState(false);
  const [problem, setProblem] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  const codeField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => codeField.current?.focus(), [needsCode]);
  useRefresh(() => api<Brief>(API).then(setBrief, (error) => setFailure(explain(error))));

  async function enter(form: HTMLFormElement) {
    if (isBusy) return;
    setBusy(true);
    setProblem("");
    try {
      const code = new FormData(form).get("code") ?? "";
      onEntered(await api<WorkView>(`${API}/enter`, { name, code, device }));
    } catch (error) {
      const { reason = "", field = [] } = error instanceof Refusal ? error : {};
      if (reason === "code_needed" && !needsCode) setNeedsCode(true);
      else setProblem(field.includes("name") ? t("Type your name.") : explain(error));
    }
    setBusy(false);
  }

  function choose({ currentTarget }: { currentTarget: { value: string } }) {
    setName(currentTarget.value);
    setNeedsCode(false);
    setProblem("");
  }

  if (!brief) {
    return (
      <SmallPage headline={t("Homework")} advice={failure || t("Connecting…")}>
        {null}
      </SmallPage>
    );
  }
  return (
    <SmallPage headline={ofLesson(brief.title) || t("Homework")} advice={standing(brief)}>
      <form class="stack" onSubmit={submitting(enter)}>
        <div class="field">
          <label for="own-name">
            {brief.has_list && brief.names.length === 0 ? t("Your full name") : t("Your name")}
          </label>
          {brief.names.length > 0 ? (
            <select id="own-name" class="input" required value={name} onChange={choose}>
              <option value="">{t("Choose")}</option>
              {brief.names.map((listed) => (
                <option key={listed} value={listed}>
                  {listed}
                </option>
              ))}
            </select>
          ) : (
            <input
              id="own-name"
              class="input"
              required
              autocomplete="name"
              maxLength={LONGEST_NAME}
              value={name}
              onInput={choose}
            />
          )}
        </div>
        {needsCode && (
          <>
            <p role="alert">
              {t(
                "There is work under this name. Give the code that stands at the top of it. If you have lost that, or it is not yours, ask your teacher.",
              )}
            </p>
            <label class="field">
              <span>{t("Your code")}</span>
              <input
                ref={codeField}
                class="input"
                name="code"
                required
                autocomplete="off"
                autocapitalize="characters"
                spellcheck={false}
                maxLength={LONGEST_NAME}
              />
            </label>
          </>
        )}
        {problem && <Problem text={problem} />}
        <Button label={isBusy ? t("Opening…") : t("Open my work")} kind="primary" submits />
        <p class="muted">
          {t("Your name and your work are kept on this server, for your teacher to read.")}
        </p>
      </form>
      <LanguageSwitch />
    </SmallPage>
  );
}
