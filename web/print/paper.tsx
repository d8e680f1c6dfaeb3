/** What a page prints in its own place. It exists only while the browser prints. */

import { type ComponentChildren, render } from "preact";
import { provideTypesetter } from "../core/maths.ts";
import { theme } from "../core/theme.ts";
import { typeset } from "../core/typesetter.ts";

export const PRINT_ICON = "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z";
/** Pixels of a canvas for each of CSS's: about 290 to the inch. */
export const SHARPNESS = 3;

// Printing cannot wait for a download, so a page that prints brings the typesetter along.
provideTypesetter({ typeset });

/**
 * The browser waits for nothing, so `content` must draw itself whole at once.
 * @returns ends it
 */
export function printAs(content: () => ComponentChildren) {
  const paper = Object.assign(document.createElement("div"), { className: "paper" });

  function clear() {
    render(null, paper);
    paper.remove();
    document.body.classList.remove("on-paper");
  }

  function lay() {
    clear();
    document.body.append(paper);
    document.body.classList.add("on-paper");
    theme.inLight(() => render(content(), paper));
  }

  addEventListener("beforeprint", lay);
  addEventListener("afterprint", clear);
  return () => {
    removeEventListener("beforeprint", lay);
    removeEventListener("afterprint", clear);
    clear();
  };
}
