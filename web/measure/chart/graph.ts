/** A live graph of recorded quantities, against time or against another quantity. */

import { drawLabel } from "../../canvas/draw.ts";
import { clamp } from "../../core/math.ts";
import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import type { Channel, Graph } from "../../generated/protocol.ts";
import { lineColors } from "../colors.ts";
import { type LineFacts, RangeFacts } from "../data/range-facts.ts";
import { areaUnit, slopeUnit } from "../data/units.ts";
import type { Bench } from "../index.tsx";
import { exactAxis, fittedAxis } from "./axis.ts";
import { axisLabel, type Chart, type Legend, roundTicks } from "./chart.ts";
import { extent } from "./extent.ts";
import { drawFrame, type Frame, type Paper, roomForMarks } from "./frame.ts";
import { axisTitle, graphTitle, lineNames } from "./graph-names.ts";
import { DASHES, drawDot, drawLine } from "./lines.ts";

type Line = { channel: Channel; name: string; color: string; dash: number[] };

const FUTURE_OPACITY = 0.3;
const EARLIER_OPACITY = 0.35;
const RANGE_OPACITY = 0.14;
const AREA_OPACITY = 0.2;
const LABEL_SIZE = 11;

export class LiveGraph implements Chart {
  readonly title: string;
  #bench;
  #graph;
  #time;
  #measures;

  constructor(bench: Bench, graph: Graph) {
    this.#bench = bench;
    this.#graph = graph;
    this.#measures = new RangeFacts(bench, graph);
    this.#time = bench.dock.time;
    this.title = graphTitle(bench.catalog, graph);
  }

  close() {
    this.#measures.stop();
  }

  /** Against time only: against another quantity, runs mostly lie on one another. */
  get earlierRuns() {
    const { app, dock } = this.#bench;
    return this.#graph.against ? [] : dock.recording.earlier.of(app.room.settings);
  }

  /** The tick nearest to a pixel of the frame. */
  tickAt(frame: Frame, x: number, y: number) {
    if (!this.#graph.against) return this.#scale.ticks(frame.valueAtX(x));
    const { from, to, now } = this.#time;
    const xs = this.#across(from, to);
    let nearest = { tick: now, gap: Infinity };
    for (const channel of this.#graph.channels) {
      for (const [i, value] of this.#plotted(channel, from, to).entries()) {
        const gap = Math.hypot(frame.x(xs[i]) - x, frame.y(value) - y);
        if (gap < nearest.gap) nearest = { tick: from + i, gap };
      }
    }
    return nearest.tick;
  }

  draw(paper: Paper) {
    const { ctx } = paper;
    const { from, now, range } = this.#time;
    const to = Math.min(this.#time.to, this.#time.last);
    const lines = this.#lines();
    const xs = this.#across(from, to);
    const columns = lines.map(({ channel }) => this.#plotted(channel, from, to));
    const earlier = this.earlierRuns.map(({ label, lastTick, read }) => {
      const end = Math.min(this.#time.to, lastTick);
      const own = lines.map(({ channel }) => {
        const factor = this.#factor(channel);
        return read(channel, from, end).map((value) => value * factor);
      });
      return { label, xs: this.#across(from, end), columns: own };
    });
    const frame = this.#drawFrame(paper, xs, [
      ...columns,
      ...earlier.flatMap((run) => run.columns),
    ]);

    ctx.save();
    ctx.beginPath();
    ctx.rect(
      frame.left - 4,
      frame.top - 4,
      frame.right - frame.left + 8,
      frame.bottom - frame.top + 8,
    );
    ctx.clip();
    ctx.globalAlpha = EARLIER_OPACITY;
    for (const run of earlier) {
      for (const [i, line] of lines.entries())
        drawLine(ctx, frame, run.xs, run.columns[i], { ...line, width: 1.5 });
    }
    ctx.globalAlpha = 1;
    if (this.#measures.facts) this.#drawAreas(ctx, frame, lines, this.#measures.facts.range);
    const present = Math.max(0, now - from);
    for (const [index, line] of lines.entries()) {
      const ys = columns[index];
      ctx.globalAlpha = FUTURE_OPACITY;
      drawLine(ctx, frame, xs.subarray(present), ys.subarray(present), line);
      ctx.globalAlpha = 1;
      drawLine(ctx, frame, xs.subarray(0, present + 1), ys, line);
    }
    drawRunLabels(ctx, frame, earlier);
    if (range) this.#drawBand(ctx, frame, range);
    if (this.#measures.facts) this.#drawFits(ctx, frame, lines);
    else this.#drawCursor(ctx, frame, lines);
    ctx.restore();
    return frame;
  }

  legend(): Legend {
    const scale = this.#scale;
    const { facts } = this.#measures;
    if (facts) {
      const [from, to] = facts.range;
      const ends = {
        from: scale.clockDigits(from),
        to: scale.clock(to),
        span: scale.clock(to - from),
      };
      const isDisturbed = facts.lines.some(({ mean }) => mean.note === "disturbed");
      const isMissing = facts.lines.some(({ mean }) => mean.note === "past_missing");
      return {
        caption: t("{from} to {to}, Δt\u00a0=\u00a0{span}", ends),
        entries: this.#lines().map((line, index) => ({
          ...line,
          facts: this.#summarize(line.channel, facts.lines[index]),
        })),
        note: isMissing
          ? t("Part of this range is not on record.")
          : isDisturbed
            ? t("Disturbed by wind, a hand or an edit.")
            : undefined,
      };
    }
    const { range } = this.#time;
    const cursor = this.#cursor;
    const entries = this.#lines().map((line) => {
      const [value] = this.#values(line.channel, cursor, cursor);
      return { ...line, value: scale.reading(value, this.#quantity(line.channel).unit) };
    });
    const { against } = this.#graph;
    const [x] = this.#across(cursor, cursor);
    const time = scale.clock(cursor);
    const caption =
      against && !Number.isNaN(x)
        ? t("t = {time}, at {place}", {
            time,
            place: scale.reading(x, this.#quantity(against).unit),
          })
        : t("t = {time}", { time });
    const { recording } = this.#bench.dock;
    if (range && range[1] > recording.lastTick) {
      const note = t("The range is read at {time}.", { time: scale.clock(range[1]) });
      return { caption, entries, note };
    }
    const [from, to] = recording.missing(this.#time.from, this.#time.to) ?? [];
    if (from === undefined) return { caption, entries };
    const ends = { from: scale.clockDigits(from), to: scale.clock(to) };
    return { caption, entries, note: t("Not on record: {from} to {to}.", ends) };
  }

  /** Of the selected range or else what is in view. */
  tabulate(most: number) {
    const { range, from: left, to: right, last } = this.#time;
    const [from, end] = range && range[1] <= last ? range : [left, right];
    const ticks = roundTicks(from, Math.min(end, last), most);
    const { channels, against } = this.#graph;
    const lines = lineNames(this.#bench.app.room, this.#bench.catalog, channels);
    const read = (channel: Channel, tick: number) =>
      this.#scale.reading(this.#values(channel, tick, tick)[0], this.#quantity(channel).unit);
    const all = against ? [against, ...channels] : channels;
    return {
      headings: [t("Time"), ...(against ? [this.#quantity(against).label] : []), ...lines],
      rows: ticks.map((tick) => [this.#scale.clock(tick), ...all.map((c) => read(c, tick))]),
      isSampled: true,
    };
  }

  /** While a range waits to be read, the values stay live. */
  get #cursor() {
    const { range, cursor, hover, now } = this.#time;
    return range ? (hover ?? now) : cursor;
  }

  get #scale() {
    return this.#bench.app.room.scale;
  }

  #gauge(channel: Channel) {
    return this.#scale.gauge(this.#quantity(channel).unit);
  }

  /** In SI, one for each tick, ends included. */
  #values(channel: Channel, from: number, to: number) {
    return this.#bench.dock.recording.read(channel, from, to);
  }

  /** The horizontal values. */
  #across(from: number, to: number) {
    if (this.#graph.against) return this.#values(this.#graph.against, from, to);
    const scale = this.#scale;
    return new Float64Array(Math.max(0, to - from + 1)).map((_, i) => scale.seconds(from + i));
  }

  /** Lines of unlike units share the first one's axis, each by the number that is shown for it. */
  #factor(channel: Channel) {
    return this.#gauge(this.#graph.channels[0]).size / this.#gauge(channel).size;
  }

  #plotted(channel: Channel, from: number, to: number) {
    const factor = this.#factor(channel);
    return this.#values(channel, from, to).map((value) => value * factor);
  }

  /** The slope across an oscillation means nothing, but that of a body's angle is its spin. */
  #hasSlope({ body, quantity }: Channel, { period }: LineFacts) {
    return this.#graph.against || period.value === null || (body && quantity === "angle");
  }

  #summarize(channel: Channel, facts: LineFacts): string[][] {
    const { against } = this.#graph;
    const { unit } = this.#quantity(channel);
    const across = against ? this.#quantity(against).unit : "s";
    const perUnit = slopeUnit(unit, across);
    const read = (take: keyof LineFacts, si: string) =>
      this.#scale.reading(facts[take].value ?? NaN, si);
    // An area's unit has no typical size of its own, so it is rounding only if the mean is.
    const isFlat = this.#scale.denoised(facts.mean.value ?? 0, unit) === 0;
    const area = facts.area.value ?? NaN;
    return [
      ...(!against && facts.period.value !== null ? [[t("period"), read("period", "s")]] : []),
      ...(this.#hasSlope(channel, facts) ? [[t("slope"), read("slope", perUnit)]] : []),
      [t("mean"), read("mean", unit)],
      [t("max"), read("max", unit)],
      [t("area"), this.#scale.reading(area, areaUnit(unit, across), 4, isFlat || !!against)],
    ];
  }

  #drawFrame(paper: Paper, xs: Float64Array, columns: Float64Array[]) {
    const { channels, against } = this.#graph;
    const { across, up } = roomForMarks(paper);
    const { catalog } = this.#bench;
    const scale = this.#scale;
    const seconds = scale.gauge("s");
    const xAxis = against
      ? fittedAxis(...extent([xs]), across, this.#gauge(against))
      : exactAxis(
          scale.seconds(this.#time.from),
          scale.seconds(this.#time.to),
          across,
          seconds.size,
        );
    const titles = {
      x: against ? axisTitle(catalog, scale, [against]) : axisLabel(t("Time"), seconds),
      y: axisTitle(catalog, scale, channels),
    };
    return drawFrame(
      paper,
      xAxis,
      fittedAxis(...extent(columns), up, this.#gauge(channels[0])),
      titles,
    );
  }

  #drawCursor(ctx: CanvasRenderingContext2D, frame: Frame, lines: Line[]) {
    const { hover, mark, now, last } = this.#time;
    const cursor = this.#cursor;
    const x = frame.x(this.#across(cursor, cursor)[0]);
    if (hover !== null || mark || now < last) {
      ctx.fillStyle = theme.colors.ink;
      ctx.fillRect(x - 0.75, frame.top, 1.5, frame.bottom - frame.top);
    }
    for (const { channel, color } of lines) {
      drawDot(ctx, x, frame.y(this.#plotted(channel, cursor, cursor)[0]), color);
    }
  }

  #drawBand(ctx: CanvasRenderingContext2D, frame: Frame, [from, to]: [number, number]) {
    const [left, right] = extent([this.#across(from, to)]).map(frame.x);
    const height = frame.bottom - frame.top;
    ctx.fillStyle = theme.colors.focus;
    ctx.globalAlpha = RANGE_OPACITY;
    ctx.fillRect(left, frame.top, right - left, height);
    ctx.globalAlpha = 1;
    for (const x of [left, right]) ctx.fillRect(x - 0.75, frame.top, 1.5, height);
  }

  #drawAreas(ctx: CanvasRenderingContext2D, frame: Frame, lines: Line[], range: [number, number]) {
    const xs = this.#across(...range);
    ctx.globalAlpha = AREA_OPACITY;
    for (const { channel, color } of lines) {
      const ys = this.#plotted(channel, ...range);
      const kept = [...ys.keys()].filter((i) => !Number.isNaN(xs[i] + ys[i]));
      ctx.beginPath();
      ctx.moveTo(frame.x(xs[kept[0]]), frame.y(0));
      for (const i of kept) ctx.lineTo(frame.x(xs[i]), frame.y(ys[i]));
      ctx.lineTo(frame.x(xs[kept[kept.length - 1]]), frame.y(0));
      ctx.fillStyle = color;
      ctx.fill();
    }
    ctx.globalAlpha = 1;
  }

  /** Each line's best straight fit, which runs through its means. */
  #drawFits(ctx: CanvasRenderingContext2D, frame: Frame, lines: Line[]) {
    const { facts } = this.#measures;
    if (!facts) return;
    for (const [index, { channel, color }] of lines.entries()) {
      const { slope, mean } = facts.lines[index];
      if (slope.value === null || !this.#hasSlope(channel, facts.lines[index])) continue;
      const values = this.#values(channel, ...facts.range);
      const ends = extent([
        this.#across(...facts.range).filter((_, i) => !Number.isNaN(values[i])),
      ]);
      const middle = facts.meanAcross ?? (ends[0] + ends[1]) / 2;
      const ys = ends.map(
        (x) => (Number(mean.value) + Number(slope.value) * (x - middle)) * this.#factor(channel),
      );
      drawLine(ctx, frame, ends, ys, { color: theme.colors.ink, dash: [], width: 1 });
      for (const [i, x] of ends.entries()) drawDot(ctx, frame.x(x), frame.y(ys[i]), color);
    }
  }

  #lines(): Line[] {
    const { app, catalog } = this.#bench;
    const { channels } = this.#graph;
    const names = lineNames(app.room, catalog, channels);
    const colors = lineColors(
      app.room,
      channels.map(({ body }) => body),
    );
    return channels.map((channel, i) => {
      return { channel, name: names[i], color: colors[i], dash: DASHES[i % DASHES.length] };
    });
  }

  #quantity(channel: Channel) {
    return this.#bench.catalog.quantity(channel);
  }
}

/** Each at the end of its run's first line, and moved up or down until it covers no other. */
function drawRunLabels(
  ctx: CanvasRenderingContext2D,
  frame: Frame,
  runs: { label: string; xs: Float64Array; columns: Float64Array[] }[],
) {
  const taken: number[] = [];
  const row = LABEL_SIZE + 2;
  for (const { label, xs, columns } of runs) {
    const ys = columns.find((values) => values.some(Number.isFinite));
    if (!ys) continue;
    const end = ys.reduce((last, value, i) => (Number.isNaN(value) ? last : i), 0);
    const wanted = clamp(frame.y(ys[end]) - row / 2, frame.top + row / 2, frame.bottom - row / 2);
    const away = wanted < (frame.top + frame.bottom) / 2 ? row : -row;
    let y = wanted;
    while (taken.some((other) => Math.abs(other - y) < row - 1)) y += away;
    taken.push(y);
    const x = frame.x(xs[end]);
    const align = x < (frame.left + frame.right) / 2 ? "left" : "right";
    drawLabel(ctx, label, x, y, { color: theme.colors.inkSoft, align, size: LABEL_SIZE });
  }
}
