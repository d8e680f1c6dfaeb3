/** What is wrong with a lesson, without the names that its fields have in a file. */

import { explain, Refusal } from "../core/refusal.ts";
import type { Failure } from "../generated/protocol.ts";

/** Of several problems in one refusal, the first. @param label its field's, as the user sees it */
export function faultOf(error: unknown, label: string) {
  const words = explain(error, { label });
  if (!(error instanceof Refusal) || error.field.length === 0 || words !== error.message) {
    return words;
  }
  const [first] = words.replace(/^\S+: /, "").split(/; (?:lesson|parameters|title|and \d)/);
  return first.charAt(0).toUpperCase() + first.slice(1).replace(/`([^`]*)`/g, "“$1”");
}

/** Without the name that was meant, which a button offers. */
export const problemOf = (problem: Failure) =>
  faultOf(Refusal.from(problem), "").replace(/ \(did you mean .*\?\)$/s, "");
