/** A live graph of recorded quantities, against time or against another quantity. */
import { theme } from "../../core/theme.js";
import { formatTick, toSeconds } from "../../core/ticks.js";
import { lineColors } from "../colors.js";
import { quantityOf } from "../data/channels.js";
import { formatReading, slopeUnit } from "../data/units.js";
import { exactAxis, fittedAxis } from "./axis.js";
import { drawFrame, roomForMarks } from "./frame.js";
import { GraphData } from "./graph-data.js";
import { axisTitle, graphTitle, lineNames } from "./graph-names.js";
import { DASHES, drawDot, drawLine } from "./lines.js";
import { extent, findPeriod, fitLine } from "./statistics.js";

/** @typedef {import("../data/channels.js").Channel} Channel */
/** @typedef {import("./frame.js").Paper} Paper */
/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./card.js").Legend} Legend */
/** @typedef {{channel: Channel, name: string, color: string, dash: number[]}} Line */

const FUTURE_OPACITY = 0.3;
const RANGE_OPACITY = 0.14;

export class LiveGraph {
  #bench;
  #graph;
  #data;
  #time;

  /**
   * @param {import("../setup.js").Bench} bench
   * @param {import("../setup.js").Graph} graph
   * @param {import("../data/recording.js").Recording} recording
   * @param {import("./time-window.js").TimeWindow} time
   */
  constructor(bench, graph, recording, time) {
    this.#bench = bench;
    this.#graph = graph;
    this.#data = new GraphData(bench.catalog, graph, recording);
    this.#time = time;
    this.title = graphTitle(bench.catalog, graph);
  }

  /** The tick nearest to a pixel of the frame. @param {Frame} frame @param {number} x @param {number} y */
  tickAt(frame, x, y) {
    if (!this.#graph.against) return this.#data.tickAt(frame.valueAtX(x));
    const { from, to, now } = this.#time;
    const xs = this.#data.across(from, to);
    let nearest = { tick: now, gap: Infinity };
    for (const channel of this.#graph.channels) {
      for (const [i, value] of this.#data.values(channel, from, to).entries()) {
        const gap = Math.hypot(frame.x(xs[i]) - x, frame.y(value) - y);
        if (gap < nearest.gap) nearest = { tick: from + i, gap };
      }
    }
    return nearest.tick;
  }

  /** @param {Paper} paper */
  draw(paper) {
    const { ctx } = paper;
    const { from, now, range } = this.#time;
    const to = Math.min(this.#time.to, this.#time.last);
    const lines = this.#lines();
    const xs = this.#data.across(from, to);
    const columns = lines.map(({ channel }) => this.#data.values(channel, from, to));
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

  /** @returns {Legend} */
  legend() {
    const { range, cursor } = this.#time;
    const entries = this.#lines().map((line) => {
      const { unit } = this.#quantity(line.channel);
      if (range) return { ...line, facts: this.#summarize(line.channel, range) };
      return {
        ...line,
        value: formatReading(this.#data.values(line.channel, cursor, cursor)[0], unit),
      };
    });
    if (range) {
      const [from, to] = range;
      const ends = `${toSeconds(from).toFixed(2)} to ${formatTick(to)}`;
      return { caption: `${ends}, Δt\u00a0=\u00a0${formatTick(to - from, 3)}`, entries };
    }
    const { against } = this.#graph;
    const [x] = this.#data.across(cursor, cursor);
    const place = against && !Number.isNaN(x) && formatReading(x, this.#quantity(against).unit);
    return { caption: `t = ${formatTick(cursor, 3)}${place ? `, at ${place}` : ""}`, entries };
  }

  /** @param {Channel} channel @param {[number, number]} range @returns {string[][]} */
  #summarize(channel, [from, to]) {
    const { against } = this.#graph;
    const { unit } = this.#quantity(channel);
    const xs = this.#data.across(from, to);
    const ys = this.#data.values(channel, from, to);
    const fit = fitLine(xs, ys);
    const period = against ? null : findPeriod(xs, ys);
    const perUnit = slopeUnit(unit, against ? this.#quantity(against).unit : "s");
    // The slope across an oscillation means nothing.
    return [
      period
        ? ["period", formatReading(period, "s")]
        : ["slope", formatReading(fit?.slope ?? NaN, perUnit)],
      ["mean", formatReading(fit?.meanY ?? NaN, unit)],
      ["max", formatReading(extent([ys])[1], unit)],
    ];
  }

  /** @param {Paper} paper @param {Float64Array} xs @param {Float64Array[]} columns */
  #drawFrame(paper, xs, columns) {
    const { channels, against } = this.#graph;
    const { across, up } = roomForMarks(paper);
    const xAxis = against
      ? fittedAxis(...extent([xs]), across)
      : exactAxis(toSeconds(this.#time.from), toSeconds(this.#time.to), across);
    const titles = {
      x: against ? axisTitle(this.#bench.catalog, [against]) : "Time (s)",
      y: axisTitle(this.#bench.catalog, channels),
    };
    return drawFrame(paper, xAxis, fittedAxis(...extent(columns), up), titles);
  }

  /** @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Line[]} lines */
  #drawCursor(ctx, frame, lines) {
    const { cursor, hover, mark, now, last } = this.#time;
    const x = frame.x(this.#data.across(cursor, cursor)[0]);
    if (hover !== null || mark || now < last) {
      ctx.fillStyle = theme.colors.ink;
      ctx.fillRect(x - 0.75, frame.top, 1.5, frame.bottom - frame.top);
    }
    for (const { channel, color } of lines) {
      drawDot(ctx, x, frame.y(this.#data.values(channel, cursor, cursor)[0]), color);
    }
  }

  /**
   * The band, and on it each line's best straight fit.
   * @param {CanvasRenderingContext2D} ctx @param {Frame} frame @param {Line[]} lines
   * @param {[number, number]} range
   */
  #drawRange(ctx, frame, lines, [from, to]) {
    const xs = this.#data.across(from, to);
    const ends = extent([xs]);
    const [left, right] = ends.map(frame.x);
    const height = frame.bottom - frame.top;
    ctx.fillStyle = theme.colors.focus;
    ctx.globalAlpha = RANGE_OPACITY;
    ctx.fillRect(left, frame.top, right - left, height);
    ctx.globalAlpha = 1;
    for (const x of [left, right]) ctx.fillRect(x - 0.75, frame.top, 1.5, height);
    for (const { channel, color } of lines) {
      const values = this.#data.values(channel, from, to);
      const fit = fitLine(xs, values);
      if (!fit || (!this.#graph.against && findPeriod(xs, values))) continue;
      const ys = ends.map((x) => fit.meanY + fit.slope * (x - fit.meanX));
      drawLine(ctx, frame, ends, ys, { color: theme.colors.ink, dash: [], width: 1 });
      for (const [i, x] of [left, right].entries()) drawDot(ctx, x, frame.y(ys[i]), color);
    }
  }

  /** @returns {Line[]} */
  #lines() {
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

  /** @param {Channel} channel */
  #quantity(channel) {
    return quantityOf(this.#bench.catalog, channel);
  }
}
