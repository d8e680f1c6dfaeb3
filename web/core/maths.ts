/** Mathematics between dollar signs in a text. */

import { signal } from "@preact/signals";

type Typesetter = typeof import("./typesetter.ts");

const BUNDLE = "/static/typesetter.js";
/** As in Pandoc, "$5 or $6" is money: no space lies inside a sign, and no digit after the second. */
const MATHS = /\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)/;
const PLAIN = "0123456789+−in";
const SCRIPTS = { msup: ["^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ"], msub: ["_", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢₙ"] };

const typesetter = signal<Typesetter | null>(null);
let loading = false;

export function provideTypesetter(provided: Typesetter) {
  typesetter.value = provided;
}

/** Words and TeX in turn, starting with words. */
export const splitMaths = (text: string) => text.split(MATHS);

/** MathML. It is null if the TeX is faulty, and until the typesetter has come, which is observed. */
export function typesetMaths(tex: string) {
  if (!typesetter.value && !loading) {
    loading = true;
    import(BUNDLE).then(provideTypesetter, () => {
      loading = false;
    });
  }
  try {
    return typesetter.value?.typeset(tex) ?? null;
  } catch {
    return null;
  }
}

/** For a canvas, or a browser without MathML: "$m_1$" is "m₁". */
export function plainMaths(text: string) {
  const written = (tex: string) => {
    const maths = typesetMaths(tex);
    return maths ? inLine(maths) : `$${tex}$`;
  };
  return splitMaths(text)
    .map((part, index) => (index % 2 ? written(part) : part))
    .join("");
}

function inLine(element: Element): string {
  const parts = [...element.children].map(inLine);
  const whole = (part: string) => (/^([\d.,]+|.)$/u.test(part) ? part : `(${part})`);
  const script = (kind: keyof typeof SCRIPTS, part: string) => {
    const [sign, letters] = SCRIPTS[kind];
    const small = [...part].map((letter) => letters[PLAIN.indexOf(letter)]);
    return small.every(Boolean) ? small.join("") : sign + whole(part);
  };
  switch (element.localName) {
    case "mfrac":
      return `${whole(parts[0])}/${whole(parts[1])}`;
    case "msqrt":
      return `√${whole(parts.join(""))}`;
    case "mroot":
      return `${script("msup", parts[1])}√${whole(parts[0])}`;
    case "msub":
    case "msup":
      return parts[0] + script(element.localName, parts[1]);
    case "msubsup":
      return parts[0] + script("msub", parts[1]) + script("msup", parts[2]);
    case "mspace":
      return " ";
    default:
      return parts.length > 0 ? parts.join("") : (element.textContent ?? "");
  }
}
