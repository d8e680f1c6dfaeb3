/** Side panels and their tabs in the header. One is open at a time. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { observable, watch } from "../core/observable.ts";
import { t } from "../core/text.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ICONS } from "../ui/icons.ts";
import type { View } from "../view/view.ts";
import { isAvailable } from "./shortcuts.tsx";

export interface Panel {
  id: string;
  label: string;
  icon: string;
  /** Of its tab. */
  order: number;
  content: () => ComponentChildren;
  available?: () => boolean;
  /** It stays drawn while closed, so that what was half typed in it is still there. */
  keepsTyping?: boolean;
}

const WIDE_PAGE = matchMedia("(min-width: 1000px)");

export class Panels {
  /** The id of the open one. */
  @observable accessor open: string | null = null;
  /** Whether the next one to open takes the focus. */
  takesFocus = false;
  @observable accessor #all: Panel[] = [];

  /** @param view has the canvas, where the focus goes from a panel */
  constructor(readonly view: View) {
    watch(
      () => this.open !== null && !this.offered.some(({ id }) => id === this.open),
      (gone) => gone && this.show(null),
    );
  }

  get offered() {
    return this.#all.filter(isAvailable);
  }

  /** On a narrower page a panel crowds out the scene, so it waits to be asked for. */
  get haveRoom() {
    return WIDE_PAGE.matches;
  }

  add(panel: Panel) {
    this.#all = [...this.#all, panel].sort((a, b) => a.order - b.order);
  }

  show(id: string | null, { focus = false } = {}) {
    this.takesFocus = focus;
    this.open = id;
  }

  /** For a shortcut: open it and go there, or leave and close it. */
  toggleByKey(id: string) {
    if (this.open === id) this.view.canvas.focus();
    this.show(this.open === id ? null : id, { focus: true });
  }

  /** If the focus was in it, its tab gets that. */
  close() {
    if (document.activeElement?.closest(".panel")) {
      document.querySelector<HTMLElement>(`[aria-controls="panel-${this.open}"]`)?.focus();
    }
    this.show(null);
  }
}

export function PanelTabs({ panels }: { panels: Panels }) {
  return (
    <nav class="tabs" aria-label={t("Panels")}>
      {panels.offered.map(({ id, label, icon }) => (
        <Button
          key={id}
          label={label}
          icon={icon}
          title={label}
          kind="quiet"
          labelled="wide"
          aria-controls={`panel-${id}`}
          aria-expanded={panels.open === id}
          // From the keyboard, the panel is many tab stops away.
          onClick={({ detail }) =>
            panels.show(panels.open === id ? null : id, { focus: detail === 0 })
          }
        />
      ))}
    </nav>
  );
}

export function SidePanels({ panels }: { panels: Panels }) {
  return (
    <div class="side">
      {panels.offered
        .filter(({ id, keepsTyping }) => keepsTyping || id === panels.open)
        .map((panel) => (
          <SidePanel key={panel.id} panels={panels} panel={panel} />
        ))}
    </div>
  );
}

function SidePanel({ panels, panel }: { panels: Panels; panel: Panel }) {
  const { id, label, content: Content } = panel;
  const open = panels.open === id;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (open && panels.takesFocus) body.current?.focus();
  }, [open]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    panels.view.canvas.focus();
  }

  return (
    <section
      class="panel card"
      id={`panel-${id}`}
      aria-label={label}
      hidden={!open}
      onKeyDown={onKeyDown}
    >
      <div class="panel-head">
        <h2>{label}</h2>
        <IconButton
          label={t("Close {panel}", { panel: label })}
          icon={ICONS.close}
          onClick={() => panels.close()}
        />
      </div>
      <div class="panel-body" tabIndex={0} ref={body}>
        <Content />
      </div>
    </section>
  );
}
