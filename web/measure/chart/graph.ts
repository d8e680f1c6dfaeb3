/** A live graph of recorded quantities, against time or against another quantity. */

import { t } from "../../core/text.ts";
import { theme } from "../../core/theme.ts";
import type { Channel, Graph } from "../../generated/protocol.ts";
import { lineColors } from "../colors.ts";
import { slopeUnit } from "../data/units.ts";
import type { Bench } from "../index.tsx";
import { exactAxis, fittedAxis } from "./axis.ts";
import { axisLabel, type Chart, type Legend } from "./chart.ts";
import { drawFrame, type Frame, type Paper, roomForMarks } from "./frame.ts";
import { axisTitle, graphTitle, lineNames } from "./graph-names.ts";
import { DASHES, drawDot, drawLine } from "./lines.ts";
import { extent, findPeriod, fitLine } from "./statistics.ts";

type Line = { channel: Channel; name: string; color: string; dash: number[] };

const FUTURE_OPACITY = 0.3;
const RANGE_OPACITY = 0.14;

export class LiveGraph implements Chart {
  readonly title: string;
  #bench;
  #graph;

  #time;

  constructor(bench: Bench, graph: Graph) {
    this.#bench = bench;
    this.#graph = graph;

    this.#time = bench.dock.time;
    this.title = graphTitle(bench.catalog, graph);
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
    const frame = this.#drawFrame(paper, xs, columns);

    ctx.save();
    ctx.beginPath();
    ctx.rect(
      frame.left - 4,
      frame.top - 4,
      frame.right - frame.left + 8,
      frame.bottom - frame.top + 8,
    );
    ctx.clip();
    const present = Math.max(0, now - from);
    for (const [index, line] of lines.entries()) {
      const ys = columns[index];
      ctx.globalAlpha = FUTURE_OPACITY;
      drawLine(ctx, frame, xs.subarray(present), ys.subarray(present), line);
      ctx.globalAlpha = 1;
      drawLine(ctx, frame, xs.subarray(0, present + 1), ys, line);
    }
    if (range) this.#drawRange(ctx, frame, lines, range);
    else this.#drawCursor(ctx, frame, lines);
    ctx.restore();
    return frame;
  }

  legend(): Legend {
    const { range, cursor } = this.#time;
    const entries = this.#lines().map((line) => {
      const { unit } = this.#quantity(line.channel);
      if (range) return { ...line, facts: this.#summarize(line.channel, range) };
      return {
        ...line,
        value: this.#scale.reading(this.#values(line.channel, cursor, cursor)[0], unit),
      };
    });
    const scale = this.#scale;
    if (range) {
      const [from, to] = range;
      const ends = {
        from: scale.clockDigits(from),
        to: scale.clock(to),
        span: scale.clock(to - from, 3),
      };
      return { caption: t("{from} to {to}, Δt\u00a0=\u00a0{span}", ends), entries };
    }
    const { against } = this.#graph;
    const [x] = this.#across(cursor, cursor);
    const time = scale.clock(cursor, 3);
    if (!against || Number.isNaN(x)) return { caption: t("t = {time}", { time }), entries };
    const place = scale.reading(x, this.#quantity(against).unit);
    return { caption: t("t = {time}, at {place}", { time, place }), entries };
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
  #plotted(channel: Channel, from: number, to: number) {
    const factor = this.#gauge(this.#graph.channels[0]).size / this.#gauge(channel).size;
    return this.#values(channel, from, to).map((value) => value * factor);
  }

  #period(channel: Channel, from: number, to: number) {
    return findPeriod(
      this.#across(from, to),
      this.#values(channel, from, to),
      this.#gauge(channel).typical,
    );
  }

  #summarize(channel: Channel, [from, to]: [number, number]): string[][] {
    const { against } = this.#graph;
    const { unit } = this.#quantity(channel);
    const xs = this.#across(from, to);
    const ys = this.#values(channel, from, to);
    const fit = fitLine(xs, ys);
    const period = against ? null : this.#period(channel, from, to);
    const perUnit = slopeUnit(unit, against ? this.#quantity(against).unit : "s");
    // The slope across an oscillation means nothing.
    return [
      period
        ? [t("period"), this.#scale.reading(period, "s")]
        : [t("slope"), this.#scale.reading(fit?.slope ?? NaN, perUnit)],
      [t("mean"), this.#scale.reading(fit?.meanY ?? NaN, unit)],
      [t("max"), this.#scale.reading(extent([ys])[1], unit)],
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
    const { cursor, hover, mark, now, last } = this.#time;
    const x = frame.x(this.#across(cursor, cursor)[0]);
    if (hover !== null || mark || now < last) {
      ctx.fillStyle = theme.colors.ink;
      ctx.fillRect(x - 0.75, frame.top, 1.5, frame.bottom - frame.top);
    }
    for (const { channel, color } of lines) {
      drawDot(ctx, x, frame.y(this.#plotted(channel, cursor, cursor)[0]), color);
    }
  }

  /** The band, and on it each line's best straight fit. */
  #drawRange(
    ctx: CanvasRenderingContext2D,
    frame: Frame,
    lines: Line[],
    [from, to]: [number, number],
  ) {
    const xs = this.#across(from, to);
    const ends = extent([xs]);
    const [left, right] = ends.map(frame.x);
    const height = frame.bottom - frame.top;
    ctx.fillStyle = theme.colors.focus;
    ctx.globalAlpha = RANGE_OPACITY;
    ctx.fillRect(left, frame.top, right - left, height);
    ctx.globalAlpha = 1;
    for (const x of [left, right]) ctx.fillRect(x - 0.75, frame.top, 1.5, height);
    for (const { channel, color } of lines) {
      const values = this.#plotted(channel, from, to);
      const fit = fitLine(xs, values);
      if (!fit || (!this.#graph.against && this.#period(channel, from, to))) continue;
      const ys = ends.map((x) => fit.meanY + fit.slope * (x - fit.meanX));
      drawLine(ctx, frame, ends, ys, { color: theme.colors.ink, dash: [], width: 1 });
      for (const [i, x] of [left, right].entries()) drawDot(ctx, x, frame.y(ys[i]), color);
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
