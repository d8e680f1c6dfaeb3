/** Typing a room's code. */
import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { RequestError } from "../core/request-error.js";

/**
 * The code in what was typed or pasted: any letter case, spaces and dashes, or a whole link.
 * @param {string} text
 */
function codeIn(text) {
  const plain = text.normalize("NFKC");
  const typed = plain.match(/\/r\/([^/?#]+)/i)?.[1] ?? plain;
  return typed.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

export function joinForm() {
  const input = h("input", {
    class: "input",
    id: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "code-problem",
  });
  const problem = h("p", { class: "field-error", id: "code-problem", role: "alert" });

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    input.setAttribute("aria-invalid", String(text !== ""));
    if (text) input.focus();
  }

  /** @param {SubmitEvent} event */
  async function join(event) {
    event.preventDefault();
    const code = codeIn(input.value);
    if (!code) return complain("Type the letters shown on the big screen.");
    try {
      const room = await api(`/api/rooms/${encodeURIComponent(code)}`);
      location.assign(`/r/${room.code}`);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      const unknown = `No room has the code ${code}. Check it against the big screen.`;
      complain(error.code === "not_found" ? unknown : error.message);
    }
  }

  input.addEventListener("input", () => complain(""));
  return h(
    "form",
    { class: "join", onsubmit: join },
    h("label", { for: "code" }, "Join with a room code"),
    input,
    h("button", { class: "button large" }, "Join"),
    problem,
  );
}
