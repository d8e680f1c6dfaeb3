/** The reveal: how the class answered, beside the right or measured answer. */

import { h, icon } from "../../core/dom.js";
import { ICONS } from "../../core/icons.js";
import { formatCount, formatNumber, formatQuantity } from "../../core/numbers.js";
import { spreadOf } from "./spread.js";

/** @typedef {import("./card.js").Question} Question */

/** @param {number} index */
export const letterOf = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/** @param {string} choice @param {number} index */
export const choiceLabel = (choice, index) => [
  h("span", { class: "letter" }, letterOf(index)),
  h("span", { class: "grow" }, choice),
];

/** @param {Question} question @param {number | null} mine */
export function choiceResults({ choices, results }, mine) {
  const counts = results?.counts ?? [];
  const most = Math.max(1, ...counts);
  const rows = (choices ?? []).map((choice, index) => {
    const right = index === results?.measured;
    return h(
      "li",
      { class: right ? "choice-result right" : "choice-result" },
      h(
        "div",
        { class: "choice" },
        choiceLabel(choice, index),
        index === mine && h("span", { class: "chip" }, "You"),
        right && h("span", { class: "verdict" }, icon(ICONS.check), "Right"),
      ),
      h(
        "div",
        { class: "votes", style: { "--share": String(counts[index] / most) } },
        h("strong", { class: "number" }, String(counts[index])),
      ),
    );
  });
  return h("ul", { class: "choices" }, rows);
}

/** @param {Question} question @param {number | null} mine */
export function numberResults({ unit, results }, mine) {
  const values = results?.values ?? [];
  const measured = results?.measured ?? null;
  const spread = values.length > 0 ? spreadOf(values, measured) : null;

  /** @param {string} label @param {number | null} value @param {string} [kind] */
  const figure = (label, value, kind) =>
    value !== null &&
    h("div", { class: kind }, h("dt", null, label), h("dd", null, formatQuantity(value, unit)));

  const outliers = spread?.outliers ? `, ${spread.outliers} off the chart` : "";
  return h(
    "div",
    { class: "number-results" },
    h(
      "dl",
      { class: "figures" },
      figure("Measured", measured, "measured"),
      figure("Class median", spread?.median ?? null),
      figure("You", mine),
    ),
    spread && histogram(spread, measured, unit),
    h("p", { class: "muted" }, formatCount(values.length, "answer") + outliers),
  );
}

/** @param {import("./spread.js").Spread} spread @param {number | null} measured @param {string} unit */
function histogram({ start, step, counts }, measured, unit) {
  const most = Math.max(...counts);
  const labelEvery = Math.ceil(counts.length / 5);
  const middles = counts.map((_, index) => (start + index) * step);
  const bars = counts.map((number, index) =>
    h(
      "div",
      { class: "bin", style: { "--share": String(number / most) } },
      number > 0 && h("span", { class: "bin-bar" }, h("span", null, String(number))),
      index % labelEvery === 0 && h("span", { class: "bin-tick" }, formatNumber(middles[index], 4)),
    ),
  );
  const place = measured === null ? null : (measured / step - start + 0.5) / counts.length;
  const inWords = counts.flatMap((number, index) =>
    number > 0 ? `${number} near ${formatQuantity(middles[index], unit, 4)}` : [],
  );
  return h(
    "div",
    { class: "answer-chart", role: "img", "aria-label": `Answers: ${inWords.join(", ")}` },
    bars,
    place !== null && h("span", { class: "measured-mark", style: { left: `${100 * place}%` } }),
  );
}
