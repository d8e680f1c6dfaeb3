/** What a graph, its axes and its lines are called. */
import { quantityOf, subjectName } from "../data/channels.js";

/** @typedef {import("../data/channels.js").Catalog} Catalog */
/** @typedef {import("../data/channels.js").Channel} Channel */

/** @param {Catalog} catalog @param {import("../setup.js").Graph} graph */
export function graphTitle(catalog, { title, channels, against }) {
  const labels = [...new Set(channels.map((channel) => quantityOf(catalog, channel).label))];
  const suffix = against ? ` against ${quantityOf(catalog, against).label.toLowerCase()}` : "";
  return title ?? labels.join(", ") + suffix;
}

/**
 * "Velocity x" and "Velocity y" share an axis called "Velocity".
 * @param {Catalog} catalog @param {Channel[]} channels
 */
export function axisTitle(catalog, channels) {
  const quantities = channels.map((channel) => quantityOf(catalog, channel));
  const words = quantities.map(({ label }) => label.toLowerCase().split(" "));
  const shared = words[0].filter((word) => words.every((list) => list.includes(word))).join(" ");
  const units = [...new Set(quantities.map(({ unit }) => unit))].join(", ");
  return shared.length > 1 ? `${shared[0].toUpperCase()}${shared.slice(1)} (${units})` : units;
}

/**
 * Each line is named by what tells it from the others.
 * @param {import("../../core/room.js").Room} room @param {Catalog} catalog @param {Channel[]} channels
 */
export function lineNames(room, catalog, channels) {
  const subjects = channels.map((channel) => subjectName(room, channel));
  const labels = channels.map((channel) => quantityOf(catalog, channel).label);
  if (new Set(labels).size === 1) return subjects;
  if (new Set(subjects).size === 1) return labels;
  return subjects.map((subject, i) => `${subject}: ${labels[i].toLowerCase()}`);
}
