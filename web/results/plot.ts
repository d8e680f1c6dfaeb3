/** One column against another: means with their half-ranges, the fits, and the theory's curve. */

import { TURN } from "../core/math.ts";
import { formatNumber } from "../core/numbers.ts";
import { ofLesson, t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import type {
  ExperimentState,
  FittedCurve,
  TableColumn,
  TablePlot,
  TableReply,
  TableRow,
} from "../generated/protocol.ts";
import { fittedAxis, logAxis } from "../measure/chart/axis.ts";
import type { Chart, Legend } from "../measure/chart/chart.ts";
import { drawFrame, type Paper, roomForMarks } from "../measure/chart/frame.ts";
import { drawLine } from "../measure/chart/lines.ts";
import { slopeUnit } from "../measure/data/units.ts";
import { digitsOf, headingOf, plusMinus, sourceName, titleOf } from "./words.ts";

/** A mean and its half-range on each axis. */
type Spot = { real: boolean; x: number; y: number; dx: number; dy: number };
type Placer = { x: (value: number) => number; y: (value: number) => number };

const THEORY_DASH = [7, 4];
const MARK = 4;
const OWN_RING = 8;
const THUMB_PIXELS = 20;
/** So that it shows where many sketches agree. */
const SKETCH_OPACITY = 0.4;
const TERMS: Record<string, string | undefined> = {
  gradient: t("gradient"),
  intercept: t("intercept"),
  factor: t("factor"),
  exponent: t("exponent"),
  amplitude: t("amplitude"),
  period: t("period"),
  phase: t("phase"),
  offset: t("offset"),
};

/** With each of a fit's terms in the page's language. */
export const worded = (equation: string) =>
  equation.replace(/[a-z]+/g, (word) => TERMS[word] ?? word);

const colorOf = (real: boolean) => theme.colors.series[real ? 1 : 0];

export class ResultsPlot implements Chart {
  readonly title: string;
  readonly across: TableColumn;
  readonly up: TableColumn;
  #place: Placer | null = null;

  constructor(
    readonly table: TableReply,
    readonly plot: TablePlot,
    readonly experiment: ExperimentState | null = null,
  ) {
    const column = (name: string) =>
      table.spec.columns.find((one) => one.name === name) as TableColumn;
    this.across = column(plot.x);
    this.up = column(plot.y);
    this.title = t("{quantities} against {other}", {
      quantities: titleOf(this.up),
      other: titleOf(this.across),
    });
  }

  /** Each term and each result, as its name and its value. */
  factsOf({ terms, results }: FittedCurve) {
    const [x, y] = [this.across.unit, this.up.unit];
    const per = slopeUnit(y, x);
    const units: Record<string, string> = {
      gradient: per,
      b: per,
      a: slopeUnit(per, x),
      period: x,
    };
    Object.assign(units, { intercept: y, c: y, amplitude: y, offset: y, phase: "rad" });
    return {
      terms: terms.map(({ name, value, uncertainty }) => [
        TERMS[name] ?? name,
        plusMinus(value, uncertainty, units[name]),
      ]),
      results: results.flatMap(({ label, unit, value, uncertainty }) =>
        value === null ? [] : [[ofLesson(label), plusMinus(value, uncertainty, unit)]],
      ),
    };
  }

  legend(): Legend {
    const { fits, theory, sketches } = this.table;
    const spots = this.#spots();
    const entries: Legend["entries"] = [false, true]
      .filter((real) => spots.some((spot) => spot.real === real))
      .map((real) => {
        const fit = fits.find((one) => one.real === real);
        const facts = fit ? Object.values(this.factsOf(fit)).flat() : [];
        return { name: sourceName(real), color: colorOf(real), dash: [], facts };
      });
    if (theory?.curve.length)
      entries.push({ name: t("Theory"), color: theme.colors.ink, dash: THEORY_DASH, facts: [] });
    const { series } = theme.colors;
    if (sketches.some(({ curve }) => curve.length > 0))
      entries.push({
        name: t("Sketches, stretched to the points’ height"),
        color: series[3],
        dash: [],
        facts: [],
      });
    const isCut = spots.some((spot) => !this.#fits(spot));
    const note = isCut ? t("A log axis cannot show zero or less.") : undefined;
    return { caption: "", entries, note };
  }

  tabulate() {
    const spots = this.#spots().sort((one, other) => one.x - other.x);
    const written = (value: number, half: number, column: TableColumn) =>
      half ? plusMinus(value, half) : formatNumber(value, digitsOf(column));
    const curve = this.table.theory?.curve ?? [];
    const isMixed = spots.some(({ real }) => real);
    return {
      headings: [
        ...[this.across, this.up].map(headingOf),
        ...(curve.length > 0 ? [t("Theory")] : []),
        ...(isMixed ? [t("Source")] : []),
      ],
      rows: spots.map(({ x, y, dx, dy, real }) => [
        written(x, dx, this.across),
        written(y, dy, this.up),
        ...(curve.length > 0 ? [formatNumber(readOff(curve, x), 3)] : []),
        ...(isMixed ? [sourceName(real)] : []),
      ]),
    };
  }

  draw(paper: Paper) {
    const { ctx } = paper;
    const { plot, table } = this;
    const spots = this.#spots().filter((spot) => this.#fits(spot));
    const room = roomForMarks(paper);
    const { vary, span } = this.experiment ?? {};
    const toFill = span && vary?.name === plot.x ? [span.min, span.max] : [];
    // An anomaly that is left out must not squeeze the rest, so it may be off the plot.
    const xAxis = axisFor(
      [...spots.flatMap(({ x, dx }) => [x - dx, x + dx]), ...toFill],
      room.across,
      plot.log_x,
    );
    const yAxis = axisFor(
      spots.flatMap(({ y, dy }) => [y - dy, y + dy]),
      room.up,
      plot.log_y,
    );
    const frame = drawFrame(paper, xAxis, yAxis, {
      x: headingOf(this.across),
      y: headingOf(this.up),
    });
    const place: Placer = {
      x: (value) => frame.x(plot.log_x ? logOf(value) : value),
      y: (value) => frame.y(plot.log_y ? logOf(value) : value),
    };
    this.#place = place;
    const trace = (curve: number[][], color: string, dash: number[]) => {
      const shown = curve.filter(([x, y]) => this.#fits({ x, y }));
      const [xs, ys] = [0, 1].map((axis) => shown.map((point) => point[axis]));
      drawLine(ctx, place, xs, ys, { color, dash, width: 1.75 });
    };

    ctx.save();
    ctx.beginPath();
    const [left, top] = [frame.left - MARK, frame.top - MARK];
    ctx.rect(left, top, frame.right + MARK - left, frame.bottom + MARK - top);
    ctx.clip();
    for (const { curve, mine } of table.sketches) {
      ctx.globalAlpha = mine ? 1 : SKETCH_OPACITY;
      trace(curve, theme.colors.series[3], []);
    }
    ctx.globalAlpha = 1;
    for (const { curve, real } of table.fits) trace(curve, colorOf(real), []);
    if (table.theory) trace(table.theory.curve, theme.colors.ink, THEORY_DASH);
    for (const { left_out, real, values } of table.rows) {
      const [x, y] = [place.x(values[plot.x]), place.y(values[plot.y])];
      ctx.fillStyle = colorOf(real);
      if (left_out) drawCross(ctx, x, y);
      else ctx.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
    // A class's points are seen from the back of the room.
    const radius = this.experiment && paper.width > 500 ? 5.5 : 3.5;
    for (const spot of spots) drawSpot(ctx, place, spot, radius);
    ctx.restore();
    for (const { values, left_out } of table.rows.filter(({ point }) => point?.mine)) {
      if (left_out) continue;
      ctx.beginPath();
      ctx.arc(place.x(values[plot.x]), place.y(values[plot.y]), OWN_RING, 0, TURN);
      Object.assign(ctx, { strokeStyle: colorOf(true), lineWidth: 2.5 }).stroke();
    }
    return frame;
  }

  /** The pupil's point that was drawn nearest to a pixel, if one is near. */
  pointAt(x: number, y: number) {
    const [place, { plot }] = [this.#place, this];
    let [found, nearest]: [TableRow | null, number] = [null, THUMB_PIXELS];
    for (const row of this.table.rows) {
      if (!place || !row.point) continue;
      const distance = Math.hypot(place.x(row.values[plot.x]) - x, place.y(row.values[plot.y]) - y);
      if (distance < nearest) [found, nearest] = [row, distance];
    }
    return found;
  }

  #spots(): Spot[] {
    const { x, y } = this.plot;
    return this.table.groups
      .filter(({ means }) => x in means && y in means)
      .map(({ real, means, half_ranges: halves }) => ({
        real,
        x: means[x],
        y: means[y],
        dx: halves[x] ?? 0,
        dy: halves[y] ?? 0,
      }));
  }

  #fits({ x, y }: { x: number; y: number }) {
    return (x > 0 || !this.plot.log_x) && (y > 0 || !this.plot.log_y);
  }
}

/** Between the two points of a curve on either side. */
function readOff(curve: number[][], x: number) {
  const after = curve.findIndex(([own], i) => i > 0 && (own - x) * (curve[i - 1][0] - x) <= 0);
  if (after < 0) return NaN;
  const [[x0, y0], [x1, y1]] = [curve[after - 1], curve[after]];
  return y0 + (y1 - y0) * ((x - x0) / (x1 - x0) || 0);
}

/** A bar that reaches zero runs off the axis. */
const logOf = (value: number) => Math.log10(Math.max(value, Number.MIN_VALUE));

function axisFor(values: number[], intervals: number, isLog: boolean) {
  const shown = isLog ? values.filter((value) => value > 0) : values;
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  if (isLog) return logAxis(low, high, intervals);
  // No reading is too small to be meant.
  return fittedAxis(low, high, intervals, { size: 1, typical: 1e-300 });
}

function drawSpot(
  ctx: CanvasRenderingContext2D,
  place: Placer,
  { real, x, y, dx, dy }: Spot,
  radius: number,
) {
  const [px, py] = [place.x(x), place.y(y)];
  const stroke = (x0: number, y0: number, x1: number, y1: number) => {
    ctx.moveTo(x0, y0);
    ctx.lineTo(x1, y1);
  };
  ctx.beginPath();
  for (const end of dy > 0 ? [y - dy, y + dy].map(place.y) : []) {
    stroke(px, py, px, end);
    stroke(px - MARK, end, px + MARK, end);
  }
  for (const end of dx > 0 ? [x - dx, x + dx].map(place.x) : []) {
    stroke(px, py, end, py);
    stroke(end, py - MARK, end, py + MARK);
  }
  ctx.strokeStyle = ctx.fillStyle = colorOf(real);
  ctx.lineWidth = 1.5;
  ctx.stroke();
  ctx.beginPath();
  if (real) ctx.rect(px - 3.25, py - 3.25, 6.5, 6.5);
  else ctx.arc(px, py, radius, 0, TURN);
  ctx.fill();
}

function drawCross(ctx: CanvasRenderingContext2D, x: number, y: number) {
  ctx.beginPath();
  for (const lean of [MARK, -MARK]) {
    ctx.moveTo(x - MARK, y - lean);
    ctx.lineTo(x + MARK, y + lean);
  }
  ctx.strokeStyle = theme.colors.inkSoft;
  ctx.lineWidth = 1.5;
  ctx.stroke();
}
