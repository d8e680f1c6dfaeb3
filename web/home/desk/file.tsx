/** A whole desk as a file. Things travel one at a time, so no desk is too large for a request. */

import { signal } from "@preact/signals";
import { atDesk, deskApi } from "../../core/desk-key.ts";
import { download, slug } from "../../core/files.ts";
import { codeOf, explain } from "../../core/refusal.ts";
import { t, tn } from "../../core/text.ts";
import { labelOf, pathOf } from "../../desk/things.ts";
import type { DeskList, Unpacked } from "../../generated/protocol.ts";
import { openDialog } from "../../ui/dialog.tsx";
import { toast } from "../../ui/toast.tsx";
import { loadDesk, withPassphrase } from "./state.ts";

const VERSION = 1;
/** The longest text that every browser can hold is 512 MB. */
const MOST_MEGABYTES = 500;
const MOST_PROBLEMS_SHOWN = 20;
/** What a byte that is no UTF-8 is read as. An export writes the real one as an escape. */
const UNREADABLE = "\ufffd";

export const progress = signal<{ done: number; total: number } | null>(null);

/** @returns a line for each that was refused. Trouble that the rest would meet too rejects. */
async function eachInTurn<Item>(
  items: Item[],
  name: (item: Item, index: number) => string,
  work: (item: Item) => Promise<void>,
) {
  const problems: string[] = [];
  try {
    for (const [done, item] of items.entries()) {
      progress.value = { done, total: items.length };
      await work(item).catch((error) => {
        const isItsOwn = ["invalid", "too_large", "not_found"].includes(codeOf(error) ?? "");
        if (!isItsOwn && !["damaged_room", "hidden_values"].includes(error.reason)) throw error;
        problems.push(t("{name}: {reason}", { name: name(item, done), reason: explain(error) }));
      });
    }
  } finally {
    progress.value = null;
  }
  return problems;
}

function showProblems(title: string, summary: string, problems: string[]) {
  openDialog(title, () => (
    <>
      <p>{summary}</p>
      {problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem) => (
        <p key={problem} class="notice danger">
          {problem}
        </p>
      ))}
    </>
  ));
}

/** One, or as many as it takes for each to be imported. */
function filesOf(lines: string[]): Blob[] {
  const parts = lines.map((line, index) => (index > 0 ? `,\n${line}` : line));
  const file = new Blob([`{"gustlab_desk": ${VERSION}, "things": [\n`, ...parts, "\n]}\n"], {
    type: "application/json",
  });
  if (file.size <= MOST_MEGABYTES * 2 ** 20 || lines.length === 1) return [file];
  const half = Math.floor(lines.length / 2);
  return [...filesOf(lines.slice(0, half)), ...filesOf(lines.slice(half))];
}

export async function exportDesk() {
  const { things } = await deskApi<DeskList>("/api/desk");
  const lines: string[] = [];
  const problems = await eachInTurn(things, labelOf, async (thing) => {
    lines.push(JSON.stringify(await deskApi(pathOf(thing))).replaceAll(UNREADABLE, "\\ufffd"));
  });
  const day = new Date().toISOString().slice(0, "yyyy-mm-dd".length);
  for (const [index, file] of filesOf(lines).entries()) {
    download(`${slug(t("Gustlab desk"))}-${day}${index > 0 ? `-${index + 1}` : ""}.json`, file);
  }
  if (problems.length === 0) return;
  const summary = tn(
    "The file lacks this thing:",
    "The file lacks {count} things:",
    problems.length,
  );
  showProblems(t("Not all was exported"), summary, problems);
}

export async function importDesk(file: File) {
  const failed = (error: unknown) =>
    showProblems(t("That file was not imported"), file.name, [explain(error)]);
  const things = await thingsIn(file).catch(failed);
  if (!things) return;
  const added = new Set<unknown>();
  await withPassphrase(t("Import"), async () => {
    const problems = await eachInTurn(things, nameInFile, async (thing) => {
      const reply = await atDesk(() => deskApi<Unpacked>("/api/desk/things", Object(thing)));
      if (reply.added) added.add(thing);
    }).finally(loadDesk);
    const known = things.length - added.size - problems.length;
    const summary = [
      tn("Imported {count} thing.", "Imported {count} things.", added.size),
      known > 0 && tn("{count} was here already.", "{count} were here already.", known),
      problems.length > 0 && tn("{count} was refused:", "{count} were refused:", problems.length),
    ]
      .filter(Boolean)
      .join(" ");
    if (problems.length > 0) showProblems(t("Not all was imported"), summary, problems);
    else toast(summary);
  }).catch((error) => {
    const advice = t("Import the file again to go on. Nothing will be doubled.");
    showProblems(t("Not all was imported"), advice, [explain(error)]);
  });
}

function nameInFile(thing: unknown, index: number) {
  const { name, scene } = Object(thing);
  return String(name || scene?.title || t("Number {number}", { number: index + 1 }));
}

async function thingsIn(file: File): Promise<unknown[]> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(t("A desk’s file can be at most {most} MB.", { most: MOST_MEGABYTES }));
  const text = await textOf(file);
  const notOne = new Error(t("This is no desk’s file. Choose one that Export made."));
  if (!text.trimStart().startsWith("{")) throw notOne;
  if (text.includes(UNREADABLE)) throw new Error(t("Save the file as UTF-8, and try again."));
  let parsed: { gustlab_desk?: unknown; things?: unknown; bodies?: unknown };
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    const reason = explain(error);
    throw new Error(t("The file is cut short, or is not valid JSON. {reason}", { reason }));
  }
  const { gustlab_desk: version, things, bodies } = parsed;
  if (bodies) throw new Error(t("This is one scene. Use Open a scene file for it."));
  if (typeof version === "number" && version > VERSION)
    throw new Error(t("The file is from a newer Gustlab. Upgrade this one to import it."));
  if (version !== VERSION || !Array.isArray(things)) throw notOne;
  return things;
}

/** Unlike `file.text()`, a FileReader heeds the mark that Windows puts before UTF-16. */
function textOf(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
