/** Running text with typeset mathematics. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { plainMaths, splitMaths, typesetMaths } from "../core/maths.ts";
import { Prose } from "./parts.tsx";

export function RichText({ text }: { text: string }) {
  return splitMaths(text).map((part, index) =>
    index % 2 ? <Maths key={index} tex={part} /> : <Prose key={index} text={part} />,
  );
}

function Maths({ tex }: { tex: string }) {
  const holder = useRef<HTMLSpanElement>(null);
  // Chrome has MathML from version 109.
  const shown = ("MathMLElement" in window && typesetMaths(tex)) || plainMaths(`$${tex}$`);
  useLayoutEffect(() => holder.current?.replaceChildren(shown), [shown]);
  return <span class="maths" dir="ltr" ref={holder} />;
}
