/** The addresses at which other devices may reach this room, and the one that the host picked. */

import { api } from "../../core/api.ts";
import { observable } from "../../core/observable.ts";
import { explain } from "../../core/refusal.ts";
import { preference } from "../../core/storage.ts";
import type { Link, RoomLinks } from "../../generated/protocol.ts";

/** The pick outlives the room: the right adapter today is the right one next lesson. */
const picked = preference("share-address", "");

export class Addresses {
  @observable accessor reach: RoomLinks["reach"] | null = null;
  /** Best first. */
  @observable accessor links: Link[] = [];
  /** Why the list could not be had. */
  @observable accessor problem = "";

  constructor(code: string) {
    api<RoomLinks>(`/api/rooms/${code}/links`).then(
      ({ reach, links }) => Object.assign(this, { reach, links }),
      (error) => Object.assign(this, { problem: explain(error) }),
    );
  }

  get chosen(): Link | undefined {
    return this.links.find(({ url }) => new URL(url).hostname === picked.value) ?? this.links[0];
  }

  choose(url: string) {
    picked.value = new URL(url).hostname;
  }

  /** A link to this server under the chosen address. */
  urlOf(path: string) {
    return new URL(path, this.chosen?.url ?? location.href).href;
  }
}
