/** A page with one thing to say. */

import type { ComponentChildren } from "preact";
import { useTitle } from "../ui/hooks.ts";
import { BRAND } from "../ui/page.tsx";

export function SmallPage({
  headline,
  advice,
  children,
}: {
  headline: string;
  advice: string;
  children: ComponentChildren;
}) {
  useTitle(headline);
  return (
    <div class="small-page">
      <main class="card stack">
        <a class="brand" href="/">
          {BRAND}
        </a>
        <h1>{headline}</h1>
        <p role="status">{advice}</p>
        {children}
      </main>
    </div>
  );
}
