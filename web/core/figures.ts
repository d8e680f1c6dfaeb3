/** Numbers in a scene's texts, as in "A {mass:2} kg block". The server works them out. */

import type { SceneMessage } from "../generated/protocol.ts";
import { splitMaths } from "./maths.ts";
import { formatDigits } from "./numbers.ts";

type Figures = SceneMessage["figures"];

const FIGURE = /\{([^{}:]+):([1-9])\}/g;

/** A hidden value is a question mark, and a faulty formula stays as it was typed. */
export function withFigures(text: string, figures: Figures) {
  const fill = (part: string, wrap: (number: string) => string) =>
    part.replace(FIGURE, (typed, formula: string, digits: string) => {
      const figure = figures[formula];
      if (figure === null) return wrap("?");
      return typeof figure === "number" ? wrap(formatDigits(figure, Number(digits))) : typed;
    });
  return splitMaths(text)
    .map((part, index) =>
      index % 2 ? `$${fill(part, (number) => `{\\text{${number}}}`)}$` : fill(part, String),
    )
    .join("");
}

export const hasFigures = (text: string) => text.search(FIGURE) >= 0;
