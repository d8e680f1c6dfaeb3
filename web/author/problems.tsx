/** What the saved lesson names but its scene lacks. The server finds it, and the nearest name. */

import { type Path, valueAt } from "../core/nested.ts";
import { t } from "../core/text.ts";
import type { Failure } from "../generated/protocol.ts";
import { problemOf } from "../lesson/faults.ts";
import { Button } from "../ui/button.tsx";
import type { Doc } from "./document.ts";
import { placeOf } from "./places.ts";

interface Props {
  problems: Failure[];
  doc: Doc;
  mend(path: Path, value: unknown): unknown;
}

/** The least part that can go with a name: where it is, and what is then left there. */
function removal(doc: Doc, field: Path): [Path, unknown] {
  // The step after each of these is the part.
  const holder = ["instruments", "channels", "focus", "vary"].find((step) => field.includes(step));
  const whole = ["experiment", "measure", "against"].find((step) => field.includes(step));
  const end = whole ? field.indexOf(whole) + 1 : holder ? field.indexOf(holder) + 2 : field.length;
  const [list, index] = [field.slice(0, end - 1), field[end - 1]];
  if (typeof index !== "number") return [field.slice(0, end), null];
  const rest = (valueAt(doc, list) as unknown[]).filter((_, other) => other !== index);
  if (rest.length > 0 || holder !== "channels") return [list, rest];
  return [field.slice(0, 2), doc.lesson.graphs?.filter((_, other) => other !== field[2])];
}

export function Problems({ problems, doc, mend }: Props) {
  if (problems.length === 0) return null;
  return (
    <ul class="notice warn lesson-problems" aria-label={t("Problems of this lesson")}>
      {problems.map((problem) => {
        const { field, values } = problem;
        return (
          <li key={field.join()} class="row">
            <span class="grow">
              {t("{name}: {value}", { name: placeOf(field, doc), value: problemOf(problem) })}
            </span>
            {"mended" in values && field[0] === "lesson" && (
              <Button
                label={t("Use “{name}”", { name: values.meant })}
                kind="small"
                onClick={() => mend(field, values.mended)}
              />
            )}
            {problem.reason.startsWith("absent_") && field[0] === "lesson" && (
              <Button
                label={t("Take it out")}
                kind="small"
                onClick={() => mend(...removal(doc, field))}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
