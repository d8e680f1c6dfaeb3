/** The addresses at which other devices may open a link, and the one that the host picked. */

import { observable } from "../../core/observable.ts";
import { explain } from "../../core/refusal.ts";
import { preference } from "../../core/storage.ts";
import { t } from "../../core/text.ts";
import type { Link, RoomLinks } from "../../generated/protocol.ts";

/** The pick outlives the room: the right adapter today is the right one next lesson. */
const picked = preference("share-address", "");

export class Addresses {
  @observable accessor reach: RoomLinks["reach"] | null = null;
  /** Best first. */
  @observable accessor links: Link[] = [];
  /** Why the list could not be had. */
  @observable accessor problem = "";

  constructor(answer: Promise<RoomLinks>) {
    answer.then(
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

export function NotFromHome({ addresses: { chosen, reach } }: { addresses: Addresses }) {
  if (!chosen || chosen.from_home) return null;
  return (
    <p class="notice warn">
      {reach === "local"
        ? t("This link will not work from home, or on any other device: only on this computer.")
        : t(
            "This link will not work from home. It works only on this network, while Gustlab runs. For more, your school needs a Gustlab on the internet.",
          )}
    </p>
  );
}
