/** The rooms and permanent links made in this browser. */

import { useRef, useState } from "preact/hooks";
import { t } from "../core/text.ts";
import { forget, type Remembered, remembered } from "../room/remembered.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useFocusHeir, useWindowEvent } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";

const SHOWN_AT_FIRST = 4;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Recent() {
  const [entries, setEntries] = useState(remembered);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  /** The entry that takes the focus from a button that has gone. */
  const next = useRef(0);
  const ref = useFocusHeir<HTMLElement>((section) => {
    const links = section?.querySelectorAll("a");
    return links?.[Math.min(next.current, links.length - 1)];
  });
  useWindowEvent("pageshow", () => setEntries(remembered()));

  function row({ path, title, time }: Remembered, index: number) {
    const [, kind, code] = path.split("/");
    const name = kind === "r" ? code : t("Saved scene");
    function remove() {
      forget(path);
      next.current = index;
      setEntries(remembered());
    }
    return (
      <li key={path}>
        <a href={path}>
          <strong>{title}</strong>
          <span class="muted">{[name, WHEN.format(time)].join(" · ")}</span>
        </a>
        <IconButton
          label={t("Take {title} ({name}) off this list", { title, name })}
          icon={ICONS.close}
          onClick={remove}
        />
      </li>
    );
  }

  function showAll() {
    next.current = limit;
    setLimit(Infinity);
  }

  return (
    entries.length > 0 && (
      <section id="recent" aria-labelledby="recent-title" ref={ref}>
        <h2 id="recent-title">{t("Made in this browser")}</h2>
        <ul class="recent">{entries.slice(0, limit).map(row)}</ul>
        {entries.length > limit && <Button label={t("Show all")} kind="small" onClick={showAll} />}
      </section>
    )
  );
}
