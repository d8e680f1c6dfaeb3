/** What every page is put into. */

import { type ComponentChildren, render } from "preact";
import { Dialogs } from "./dialog.tsx";
import { guardDoubleClicks } from "./presses.ts";
import { Toasts } from "./toast.tsx";
import "../core/theme.ts";

/** Draw the page, unless styles/base.css is telling an old browser that it is too old. */
export function showPage(page: ComponentChildren) {
  if (document.querySelector(".too-old")?.clientHeight) return false;
  guardDoubleClicks();
  document.body.replaceChildren();
  render(
    <>
      {page}
      <Dialogs />
      <Toasts />
    </>,
    document.body,
  );
  return true;
}

export const BRAND = "Gustlab";
