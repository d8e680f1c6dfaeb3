/** What can be measured: a channel is one quantity of a body, a joint or the whole system. */
import { api } from "../../core/api.js";
import { toDegrees } from "../../core/numbers.js";

/** @typedef {import("../../lesson/current.js").Channel} Channel */
/** @typedef {"body" | "joint" | "system"} Kind */

/**
 * @typedef {object} Quantity
 * @property {string} name
 * @property {string} label
 * @property {string} unit as shown
 * @property {number} factor from the server's unit to that one
 * @property {boolean} stepMean a mean over a step, not a value at an instant
 */

/** @typedef {Record<Kind, Map<string, Quantity>>} Catalog */

/** The server's list of quantities, with angles in degrees. @returns {Promise<Catalog>} */
export async function loadCatalog() {
  /** @type {Record<Kind, {name: string, label: string, unit: string, step_mean: boolean}[]>} */
  const lists = await api("/api/quantities");
  /** @param {Kind} kind */
  const byName = (kind) =>
    new Map(
      lists[kind].map(({ name, label, unit, step_mean: stepMean }) => {
        const factor = unit.startsWith("rad") ? toDegrees(1) : 1;
        return [name, { name, label, unit: unit.replace("rad", "°"), factor, stepMean }];
      }),
    );
  return { body: byName("body"), joint: byName("joint"), system: byName("system") };
}

/** @param {Omit<Channel, "quantity">} subject @returns {Kind} */
export function kindOf({ body, joint }) {
  if (body) return "body";
  return joint ? "joint" : "system";
}

/** @param {Channel} channel */
export function channelKey(channel) {
  return `${kindOf(channel)}.${channel.quantity}.${channel.body ?? channel.joint ?? ""}`;
}

/** All that some graphs draw, each once. @param {import("../../lesson/current.js").Graph[]} graphs */
export function channelsOf(graphs) {
  const all = graphs.flatMap(({ channels, against }) =>
    against ? [against, ...channels] : channels,
  );
  return [...new Map(all.map((channel) => [channelKey(channel), channel])).values()];
}

/** @param {Catalog} catalog @param {Channel} channel */
export function quantityOf(catalog, channel) {
  return /** @type {Quantity} */ (catalog[kindOf(channel)].get(channel.quantity));
}

/**
 * @param {import("../../core/room.js").Room} room
 * @param {Omit<Channel, "quantity">} subject
 * @returns {string}
 */
export function subjectName(room, { body, joint }) {
  const id = body ?? joint;
  return id ? room.nameOf(id) : "Whole system";
}
