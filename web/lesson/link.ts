/** Parameters in the page's address, as in /s/ID?length=1.5. */

import { watch } from "../core/observable.ts";
import { readNumber } from "../core/read-number.ts";
import { explain } from "../core/refusal.ts";
import { ofLesson, t } from "../core/text.ts";
import { conversion, plainUnit } from "../core/units.ts";
import type { Parameter } from "../generated/protocol.ts";
import type { Session } from "../room/session.ts";
import { toastError } from "../ui/toast.tsx";
import { setParameter } from "./sliders.tsx";

const THE_PAGES_OWN = ["view", "embed"];

/** They are taken once and then leave the address, so that a reload keeps later changes. */
export function followLink(session: Session) {
  const { room } = session;
  watch(
    () => room.described && room.can("edit"),
    (ready) => {
      const address = new URL(location.href);
      const query = address.searchParams;
      // Other sites add names of their own to a link.
      const given = room.settings.parameters.filter(
        ({ name }) => ready && query.has(name) && !THE_PAGES_OWN.includes(name),
      );
      for (const parameter of given) {
        take(session, parameter, query.get(parameter.name) ?? "");
        query.delete(parameter.name);
      }
      if (given.length > 0) history.replaceState(null, "", address);
    },
  );
}

async function take({ connection }: Session, { name, label, unit }: Parameter, text: string) {
  // A link means the same in every locale.
  const typed = readNumber(text, ".");
  const factor = typed?.values.length === 1 ? conversion(typed.rest, unit) : null;
  try {
    if (!typed || factor === null)
      throw new Error(t("“{typed}” is not a value of it.", { typed: text.slice(0, 40) }));
    const value = Number((typed.values[0] * factor).toPrecision(15));
    await connection.request({ type: "edit", gesture: "link", edits: [setParameter(name, value)] });
  } catch (error) {
    const reason = explain(error, { label: ofLesson(label || name), unit: plainUnit(unit) });
    toastError(new Error(t("The link could not set {name}. {reason}", { name, reason })));
  }
}
