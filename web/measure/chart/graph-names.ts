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
    other: catalog.quantity(against).label,
  });
}

/** As the first label spells them, and without a loose "x" or "de" at either end. */
function sharedWords([first, ...others]: string[]) {
  const lists = others.map((label) => label.toLowerCase().split(" "));
  const words = first
    .split(" ")
    .filter((word) => lists.every((list) => list.includes(word.toLowerCase())));
  const shared = words.join(" ");
  return shared === first ? first : shared.replace(/^(\S{1,3}( |$))+|( \S{1,3})+$/g, "");
}

/** "Velocity x" and "Velocity y" share an axis called "Velocity". */
export function axisTitle(catalog: Catalog, scale: Scale, channels: Channel[]) {
  const quantities = channels.map((channel) => catalog.quantity(channel));
  const shared = sharedWords(quantities.map(({ label }) => label));
  const units = [...new Set(quantities.map(({ unit }) => scale.gauge(unit).symbol))].join(", ");
  return shared ? axisLabel(shared[0].toUpperCase() + shared.slice(1), plainUnit(units)) : units;
}

/** Each line is named by what tells it from the others. */
export function lineNames(room: Room, catalog: Catalog, channels: Channel[]) {
  const subjects = channels.map((channel) => subjectName(room, channel));
  const labels = channels.map((channel) => catalog.quantity(channel).label);
  if (new Set(labels).size === 1) return subjects;
  if (new Set(subjects).size === 1) return labels;
  return subjects.map((name, i) => t("{name}: {value}", { name, value: labels[i] }));
}
