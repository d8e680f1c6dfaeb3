/** What a graph, its axes and its lines are called. */

import type { Scale } from "../../core/scale.ts";
import { ofLesson, t } from "../../core/text.ts";
import { plainUnit } from "../../core/units.ts";
import type { Channel, Graph } from "../../generated/protocol.ts";
import type { Room } from "../../room/room.ts";
import { type Catalog, subjectName } from "../data/channels.ts";
import { axisLabel } from "./chart.ts";

export function graphTitle(catalog: Catalog, { title, channels, against }: Graph) {
  const quantities = [...new Set(channels.map((channel) => catalog.quantity(channel).label))].join(
    ", ",
  );
  if (title || !against) return title ? ofLesson(title) : quantities;
  return t("{quantities} against {other}", {
    quantities,
    other: catalog.quantity(against).label.toLowerCase(),
  });
}

/** "Velocity x" and "Velocity y" share an axis called "Velocity". */
export function axisTitle(catalog: Catalog, scale: Scale, channels: Channel[]) {
  const quantities = channels.map((channel) => catalog.quantity(channel));
  const words = quantities.map(({ label }) => label.toLowerCase().split(" "));
  const shared = words[0].filter((word) => words.every((list) => list.includes(word))).join(" ");
  const units = [...new Set(quantities.map(({ unit }) => scale.gauge(unit).symbol))].join(", ");
  return shared.length > 1
    ? axisLabel(shared[0].toUpperCase() + shared.slice(1), plainUnit(units))
    : units;
}

/** Each line is named by what tells it from the others. */
export function lineNames(room: Room, catalog: Catalog, channels: Channel[]) {
  const subjects = channels.map((channel) => subjectName(room, channel));
  const labels = channels.map((channel) => catalog.quantity(channel).label);
  if (new Set(labels).size === 1) return subjects;
  if (new Set(subjects).size === 1) return labels;
  return subjects.map((name, i) => t("{name}: {value}", { name, value: labels[i].toLowerCase() }));
}
