/** Text to take away, with a Copy button that also works on plain http. */

import { useRef, useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import { Button } from "../../ui/button.tsx";
import { ICONS } from "../../ui/icons.ts";

export function CopyField({ label, text, rows }: { label: string; text: string; rows?: number }) {
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState({ text: "", done: false });

  async function copy() {
    ref.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, done: true });
    } catch {
      // Insecure pages and most iframes have no clipboard API.
      setCopied({ text, done: document.execCommand("copy") });
    }
  }

  const field = {
    ref,
    class: "input",
    readOnly: true,
    value: text,
    "aria-label": label,
    onFocus: () => ref.current?.select(),
  };
  return (
    <div class="copy-field">
      {rows ? <textarea {...field} rows={rows} /> : <input {...field} />}
      <Button
        label={t("Copy")}
        aria-label={t("Copy: {label}", { label })}
        icon={ICONS.copy}
        onClick={copy}
      />
      <span class="muted" role="status">
        {copied.text === text && (copied.done ? t("Copied") : t("Selected: now copy it yourself"))}
      </span>
    </div>
  );
}
