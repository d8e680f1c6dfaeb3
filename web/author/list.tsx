/** A list in a draft: adding, ordering and removing its items, as lines or as cards that open. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Path } from "../core/nested.ts";
import { t } from "../core/text.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";
import { startsWith } from "./document.ts";
import { useField } from "./fields.tsx";

const UP = "m6 14 6-6 6 6";
const DOWN = "m6 10 6 6 6-6";

interface ListProps<Item> {
  path: Path;
  /** Of an item, from 1. */
  name: (number: number) => string;
  /** The line by which a card is known while it is closed. Without it, items are always open. */
  gist?: (item: Item) => ComponentChildren;
  add?: { label: string; make: () => Item };
  /** For what must follow the items. @param order the old index of each, and -1 for a new one */
  onChange?: (items: Item[], order: number[]) => void;
  children: (path: Path, item: Item, index: number) => ComponentChildren;
}

export function List<Item>({ path, name, gist, add, onChange, children }: ListProps<Item>) {
  const { draft, value, rules, set } = useField<Item[] | undefined>(path);
  const items = value ?? [];
  const indices = [...items.keys()];
  const [open, setOpen] = useState(-1);
  const ref = useRef<HTMLDivElement>(null);
  /** Selectors of what gets the focus after a change, the best first. */
  const heirs = useRef<string[]>([]);
  useLayoutEffect(() => {
    const found = heirs.current.splice(0).map((one) => ref.current?.querySelector(one));
    (found.find(Boolean) as HTMLElement | undefined)?.focus();
  });
  const { failure } = draft;
  useLayoutEffect(() => {
    if (failure && startsWith(failure.path, path)) setOpen(Number(failure.path[path.length]));
  }, [failure]);

  const rowAt = (index: number) => `:scope > ol > :nth-child(${index + 1})`;
  function arrange(order: number[], focus: string[]) {
    heirs.current = [...focus, ":scope > .row > .button"];
    setOpen(order.includes(-1) ? order.indexOf(-1) : order.indexOf(open));
    (onChange ?? set)(
      order.map((index) => items[index] ?? (add?.make() as Item)),
      order,
    );
  }
  function move(from: number, to: number) {
    const tools = `${rowAt(to)} > * > .author-tools > `;
    arrange(
      indices.map((index) => (index === from ? to : index === to ? from : index)),
      [`${tools}:nth-child(${to < from ? 1 : 2}):enabled`, `${tools}:enabled`],
    );
  }

  const tools = (index: number, values = { name: name(index + 1) }) => (
    <div class="author-tools">
      <IconButton
        label={t("Move {name} up", values)}
        icon={UP}
        disabled={index === 0}
        onClick={() => move(index, index - 1)}
      />
      <IconButton
        label={t("Move {name} down", values)}
        icon={DOWN}
        disabled={index === items.length - 1}
        onClick={() => move(index, index + 1)}
      />
      <IconButton
        label={t("Delete {name}", values)}
        icon={ICONS.trash}
        onClick={() =>
          arrange(
            indices.filter((other) => other !== index),
            [],
          )
        }
      />
    </div>
  );
  const most = rules.maxItems ?? Infinity;
  return (
    <div class="author-list" ref={ref}>
      <ol>
        {items.map((item, index) => (
          <li key={index} class={gist && "author-card"}>
            <div class="author-line">
              {gist ? (
                <button
                  type="button"
                  class="author-gist"
                  aria-expanded={index === open}
                  onClick={() => setOpen(index === open ? -1 : index)}
                >
                  <b>{name(index + 1)}</b> <span>{gist(item)}</span>
                </button>
              ) : (
                children([...path, index], item, index)
              )}
              {tools(index)}
            </div>
            {gist && index === open && (
              <div class="stack" role="group" aria-label={name(index + 1)}>
                {children([...path, index], item, index)}
              </div>
            )}
          </li>
        ))}
      </ol>
      {add && (
        <div class="row">
          <Button
            label={add.label}
            icon={ICONS.plus}
            kind="small"
            disabled={items.length >= most}
            onClick={() =>
              arrange(
                [...indices, -1],
                [`${rowAt(items.length)} :is(textarea, select, input:not([type]))`],
              )
            }
          />
          <span class="muted">{t("{count} of {most}", { count: items.length, most })}</span>
        </div>
      )}
    </div>
  );
}
