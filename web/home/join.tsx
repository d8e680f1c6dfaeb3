/** Typing a room's code, or pasting any link of Gustlab's. */

import { useRef, useState } from "preact/hooks";
import { api } from "../core/api.ts";
import { codeOf, explain } from "../core/refusal.ts";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { submitting } from "../ui/hooks.ts";
import { Problem } from "../ui/parts.tsx";

const CODE_LENGTH = 5;
const SCENE_ID_LENGTH = 12;
const KEY_LENGTH = 42;

/**
 * What follows a mark in a link. A mail may have broken it with a space, and a sentence may go on
 * after it, so this takes just as many letters and digits as belong there.
 */
function after(mark: RegExp, text: string, length: number) {
  const [, rest] = text.replace(/%20/g, " ").split(mark);
  return rest?.replace(/[^\p{L}\p{N}]/gu, "").slice(0, length);
}

export function JoinForm() {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");

  function complain(text: string) {
    setProblem(text);
    input.current?.focus();
  }

  async function join() {
    const typed = (input.current?.value ?? "").normalize("NFKC");
    // A link's own address is not looked at, as a laptop's changes from network to network.
    const key = after(/#\s*desk\s*=/i, typed, KEY_LENGTH);
    if (key) {
      input.current?.form?.reset();
      return location.assign(`/#desk=${key}`);
    }
    const assignment = after(/\/\s*a\s*\//i, typed, SCENE_ID_LENGTH);
    if (assignment) return location.assign(`/a/${encodeURIComponent(assignment)}`);
    const scene = after(/\/\s*s\s*\//i, typed, SCENE_ID_LENGTH);
    // Its query may set the scene's sliders.
    const [query = ""] = typed.match(/\?\w+=[^\s#]*/) ?? [];
    if (scene) return location.assign(`/s/${encodeURIComponent(scene)}${query}`);
    const linked = after(/\/\s*r\s*\//i, typed, CODE_LENGTH);
    const code = (linked ?? typed.replace(/[^\p{L}\p{N}]/gu, "")).toUpperCase();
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
