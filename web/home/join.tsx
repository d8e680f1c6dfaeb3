/** Typing a room's code. */

import { useRef, useState } from "preact/hooks";
import { api } from "../core/api.ts";
import { codeOf, explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { submitting } from "../ui/hooks.ts";
import { Problem } from "../ui/parts.tsx";

/** The code in what was typed or pasted: any letter case, spaces and dashes, or a whole link. */
function codeIn(text: string) {
  const plain = text.normalize("NFKC");
  const typed = plain.match(/\/r\/([^/?#]+)/i)?.[1] ?? plain;
  return typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

export function JoinForm() {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");

  function complain(text: string) {
    setProblem(text);
    input.current?.focus();
  }

  async function join() {
    const code = codeIn(input.current?.value ?? "");
    if (!code) return complain(t("Type the letters shown on the big screen."));
    try {
      const room = await api<{ code: string }>(`/api/rooms/${encodeURIComponent(code)}`);
      location.assign(`/r/${room.code}`);
    } catch (error) {
      const unknown = t("No room has the code {code}. Check it against the big screen.", { code });
      complain(codeOf(error) === "not_found" ? unknown : explain(error));
    }
  }

  return (
    <form class="join" onSubmit={submitting(join)}>
      <label for="code">{t("Join with a room code")}</label>
      <input
        ref={input}
        class="input"
        id="code"
        autocomplete="off"
        autocapitalize="characters"
        autoCorrect="off"
        spellcheck={false}
        enterKeyHint="go"
        aria-describedby="code-problem"
        aria-invalid={problem !== ""}
        onInput={() => setProblem("")}
      />
      <Button label={t("Join")} kind="large" submits />
      <Problem id="code-problem" text={problem} />
    </form>
  );
}
