/** The addresses at which other devices may reach this room, and the one that the host picked. */
import { api } from "../../core/api.js";
import { Emitter } from "../../core/emitter.js";
import { readStored, writeStored } from "../../core/storage.js";

const STORED_AS = "share-address";

/** @typedef {{url: string, label: string, qr: string}} Link */

/** Emits "change". */
export class Addresses extends Emitter {
  /** @type {"public" | "lan" | "local" | null} */
  reach = null;
  /** Best first. @type {Link[]} */
  links = [];
  /** Why the list could not be had. */
  problem = "";
  #connection;

  /** @param {import("../../core/connection.js").Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
  }

  /** @returns {Link | undefined} */
  get chosen() {
    const picked = readStored(STORED_AS);
    return this.links.find(({ url }) => new URL(url).hostname === picked) ?? this.links[0];
  }

  /** The pick outlives the room: the right adapter today is the right one next lesson. @param {string} url */
  choose(url) {
    writeStored(STORED_AS, new URL(url).hostname);
    this.emit("change");
  }

  /** A link to this server under the chosen address. @param {string} path */
  urlOf(path) {
    return new URL(path, this.chosen?.url ?? location.href).href;
  }

  async refresh() {
    try {
      const { reach, links } = await api(`/api/rooms/${this.#connection.code}/links`);
      Object.assign(this, { reach, links, problem: "" });
    } catch (error) {
      this.problem = error.message;
    }
    this.emit("change");
  }
}
