/** The copy that this browser has of a class's scene or of a saved one, so as to go back to it. */

import { api } from "../core/api.ts";
import { codeOf } from "../core/refusal.ts";
import { handOver, hostKey, readStored, writeStored } from "../core/storage.ts";

/** @param source `/r/CODE` or `/s/ID` */
export function rememberCopy(source: string, code: string) {
  writeStored(`copy-of:${source}`, code);
  writeStored(`source-of:${code}`, source);
  handOver(code);
}

export const sourceOf = (code: string) => readStored<string>(`source-of:${code}`);

/** Null if there is none, or it has closed. Any other trouble rejects, as the copy is still there. */
export async function copyOf(source: string) {
  const code = readStored<string>(`copy-of:${source}`);
  if (!code || !hostKey(code)) return null;
  return api<{ code: string; title: string }>(`/api/rooms/${code}`).catch((error) => {
    if (codeOf(error) === "not_found") return null;
    throw error;
  });
}
