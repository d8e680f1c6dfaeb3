/** The desk on the home page: its things as cards, which can be searched. */

import { useState } from "preact/hooks";
import { ofLesson, t, tn } from "../../core/text.ts";
import { labelOf } from "../../desk/things.ts";
import type { DeskList, DeskThing } from "../../generated/protocol.ts";
import { Button, Icon } from "../../ui/button.tsx";
import { Segmented } from "../../ui/choices.tsx";
import { useFocusHeir } from "../../ui/hooks.ts";
import { confirmErasing, ThingCard } from "./card.tsx";
import { linkKept, openDeskDialog } from "./link.tsx";
import { desk, openDesk, others, trouble } from "./state.ts";

/** Two rows on a projector, so that the lessons stay near. Both fill rows of 2, 3 or 4 cards. */
const SHOWN_AT_FIRST = 8;
const MORE_AT_A_TIME = 48;
/** The `gustlab` command opens this one again whatever becomes of the browser. */
const LOCAL_DESK = "thislaptop";
const SEARCH_ICON = "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13m5-1.5L20 20";

type Shelf = "all" | DeskThing["kind"] | "deleted";

/** Without letter case or accents, which people leave out when they search. */
const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function matching(things: DeskThing[], query: string) {
  const words = plain(query).split(/\s+/);
  return things.filter((thing) => {
    const text = plain(`${labelOf(thing)} ${ofLesson(thing.title)}`);
    // An id is random, so a part of one would find things by chance.
    const id = thing.id.toLowerCase();
    return words.every((word) => text.includes(word) || word.includes(id));
  });
}

const isOn = (shelf: Shelf, { deleted, kind }: DeskThing) =>
  shelf === "deleted" ? deleted : !deleted && (shelf === "all" || shelf === kind);

export function DeskSection() {
  const problem = trouble.value;
  return (
    <>
      {problem && (
        <p class="notice warn row desk-notice" role="alert">
          <span class="grow">{problem.text}</span>
          {problem.passing && <Button label={t("Try again")} kind="small" onClick={openDesk} />}
        </p>
      )}
      {others.value.length > 0 && !desk.value?.things.length && (
        <p class="notice row desk-notice">
          <span class="grow">{t("This browser has also been at another desk.")}</span>
          <Button label={t("Show")} kind="small" onClick={openDeskDialog} />
        </p>
      )}
      {desk.value && desk.value.things.length > 0 && <Things {...desk.value} />}
    </>
  );
}

function Things({ id, things }: DeskList) {
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState<Shelf>("all");
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const ref = useFocusHeir<HTMLElement>((section) => section?.querySelector("h2"));

  const deleted = things.filter((thing) => thing.deleted);
  const shelf = chosen === "deleted" && deleted.length === 0 ? "all" : chosen;
  const shelves: [Shelf, string][] = [
    ["all", t("All")],
    ["room", t("Rooms")],
    ["scene", t("Scenes")],
  ];
  if (shelf === "assignment" || things.some((thing) => isOn("assignment", thing)))
    shelves.push(["assignment", t("Homework")]);
  if (deleted.length > 0) shelves.push(["deleted", t("Deleted")]);
  const fitting = matching(things, query);
  const found = fitting.filter((thing) => isOn(shelf, thing));

  return (
    <section id="desk" aria-labelledby="desk-title" ref={ref}>
      <div class="desk-bar">
        <h2 id="desk-title" tabIndex={-1}>
          {t("Your desk")}
        </h2>
        <label class="desk-search">
          <Icon path={SEARCH_ICON} />
          <input
            class="input"
            type="search"
            aria-label={t("Search your desk")}
            placeholder={t("Search")}
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
        </label>
        <Segmented label={t("Show")} options={shelves} value={shelf} onChange={setChosen} />
      </div>
      {![LOCAL_DESK, linkKept.value].includes(id) && shelf !== "deleted" && (
        <p class="row desk-hint">
          <span class="grow">
            {t("Only this browser knows the way to this desk, and browsers forget.")}
          </span>
          <Button label={t("Keep its private link")} kind="small" onClick={openDeskDialog} />
        </p>
      )}
      {shelf === "deleted" && (
        <p class="row desk-hint">
          <span class="grow">
            {t("These wait here, with their links closed, until you decide.")}
          </span>
          <Button
            label={t("Delete all for good")}
            kind="small"
            disabled={found.length === 0}
            onClick={() => confirmErasing(found)}
          />
        </p>
      )}
      <ul class="gallery">
        {found.slice(0, limit).map((thing) => (
          <ThingCard key={thing.id} thing={thing} />
        ))}
      </ul>
      <div class="row desk-foot">
        <span class="muted" role="status">
          {found.length === 0 && nothingFound(shelf, query, fitting.length)}
          {found.length > limit && t("{shown} of {total}", { shown: limit, total: found.length })}
        </span>
        {found.length > limit && (
          <Button
            label={t("Show more")}
            kind="small"
            onClick={() => setLimit(limit + MORE_AT_A_TIME)}
          />
        )}
      </div>
    </section>
  );
}

function nothingFound(shelf: Shelf, query: string, elsewhere: number) {
  if (query.trim() && elsewhere > 0) {
    return tn(
      "Nothing here fits, but {count} thing under another heading does.",
      "Nothing here fits, but {count} things under other headings do.",
      elsewhere,
    );
  }
  if (query.trim()) return t("Nothing on your desk fits “{query}”.", { query: query.trim() });
  if (shelf === "scene") return t("To save a scene, choose Share in a room, then Permanent link.");
  return t("Start a room, or pick a lesson below.");
}
