/** Pasting a class list. What was understood is shown before it is kept. */

import { useEffect, useState } from "preact/hooks";
import { atDesk, deskApi } from "../core/desk-key.ts";
import { explain } from "../core/refusal.ts";
import { t, tn } from "../core/text.ts";
import type { NameList } from "../generated/protocol.ts";
import { Checkbox } from "../ui/choices.tsx";
import { Problem } from "../ui/parts.tsx";

export type Pasted = { text: string; columns?: number[]; each_cell?: boolean };

/** A pause in typing. */
const READ_AFTER_MS = 300;
const MOST_SKIPPED_SHOWN = 4;

export const readNames = (pasted: Pasted) =>
  atDesk(() => deskApi<NameList>("/api/desk/names", pasted));

interface FieldProps {
  pasted: Pasted;
  /** To anybody who has the link. */
  isShown: boolean;
  onChange(to: Pasted): void;
}

export function NamesField({ pasted, isShown, onChange }: FieldProps) {
  const [read, setRead] = useState<NameList | string | null>(null);
  useEffect(() => {
    let isLatest = true;
    async function preview() {
      const outcome = pasted.text.trim() ? await readNames(pasted).catch(explain) : null;
      if (isLatest) setRead(outcome);
    }
    const timer = setTimeout(preview, READ_AFTER_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [pasted]);
  return (
    <>
      <label class="field">
        <span>{t("Class list")}</span>
        <textarea
          class="input"
          rows={4}
          wrap="off"
          placeholder={t("Paste from a spreadsheet, or type one name on each line")}
          defaultValue={pasted.text}
          onInput={({ currentTarget }) => onChange({ text: currentTarget.value })}
        />
      </label>
      {read === null && <p class="muted">{t("Without a list, pupils type their names.")}</p>}
      {typeof read === "string" ? (
        <Problem text={read} />
      ) : (
        read && (
          <Preview list={read} isShown={isShown} change={(to) => onChange({ ...pasted, ...to })} />
        )
      )}
    </>
  );
}

interface PreviewProps {
  list: NameList;
  isShown: boolean;
  change(to: Partial<Pasted>): void;
}

function Preview({ list, isShown, change }: PreviewProps) {
  const { names, columns, chosen, each_cell, skipped, numbered } = list;
  const choose = (index: number) => (isOn: boolean) =>
    change({ columns: isOn ? [...chosen, index] : chosen.filter((other) => other !== index) });
  return (
    <>
      {(columns.length > 1 || each_cell) && names.length > 0 && (
        <div class="row name-columns" role="group" aria-label={t("The columns that make a name")}>
          {!each_cell &&
            columns.map(
              (label, index) =>
                label && (
                  <Checkbox
                    key={index}
                    label={label}
                    checked={chosen.includes(index)}
                    onChange={choose(index)}
                  />
                ),
            )}
          <Checkbox
            label={t("Each cell is a name")}
            checked={each_cell}
            onChange={(isOn) => change({ each_cell: isOn })}
          />
        </div>
      )}
      <p class="muted" role="status">
        {isShown
          ? tn(
              "{count} name. Whoever has the link sees the list.",
              "{count} names. Whoever has the link sees the list.",
              names.length,
            )
          : tn(
              "{count} name. Only you see the list: pupils type their name as it stands here.",
              "{count} names. Only you see the list: pupils type their name as it stands here.",
              names.length,
            )}
      </p>
      <ul class="row name-list" aria-label={t("Names")} tabIndex={0}>
        {names.map((name) => (
          <li key={name} class="chip">
            {name}
          </li>
        ))}
      </ul>
      {numbered.length > 0 && (
        <p class="notice warn">
          {t("A name that comes twice gets a number: {names}", { names: numbered.join(", ") })}
        </p>
      )}
      {skipped.length > 0 && (
        <p class="muted">
          {tn("Left out {count} line: {lines}", "Left out {count} lines: {lines}", skipped.length, {
            lines: skipped.slice(0, MOST_SKIPPED_SHOWN).join(" · "),
          })}
        </p>
      )}
    </>
  );
}
