/** Fetching extras.ts. Whatever the page imports directly is part of every pupil's first load. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/parts.tsx";

type Extras = typeof import("./extras.ts");

/** Null until they have come. */
export const extras = signal<Extras | null>(null);
const failed = signal(false);

export async function fetchExtras() {
  failed.value = false;
  try {
    extras.value = await import("./extras.ts");
  } catch {
    failed.value = true;
  }
}

export function WithExtras({ children }: { children: (extras: Extras) => ComponentChildren }) {
  useLayoutEffect(() => void fetchExtras(), []);
  if (extras.value) return children(extras.value);
  if (!failed.value) return <p class="muted">{t("Loading…")}</p>;
  // Chrome does not ask twice for a module, and an upgraded server has another.
  return (
    <div class="stack">
      <Problem text={t("This part of the page could not be loaded.")} />
      <Button label={t("Reload the page")} onClick={() => location.reload()} />
    </div>
  );
}
