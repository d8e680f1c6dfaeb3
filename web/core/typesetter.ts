/** TeX to MathML. It is large, so a page that does not print fetches it when a text needs it. */

import temml from "temml";

/** Ems, so that no text can cover the page. */
const LARGEST = 5;

/** Throws if the TeX is faulty. Links, classes and styles stay off, as they are by default. */
export function typeset(tex: string) {
  const holder = document.createElement("span");
  temml.render(tex, holder, { throwOnError: true, maxSize: [LARGEST, 16 * LARGEST] });
  return holder.firstElementChild as Element;
}
