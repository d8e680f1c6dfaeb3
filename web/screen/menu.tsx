/** The "More" menu: actions that are needed now and then, and switches for what the scene shows. */

import { type Signal, signal } from "@preact/signals";
import { t } from "../core/text.ts";
import { Button } from "../ui/button.tsx";
import { Switch, setter } from "../ui/choices.tsx";
import { usePopup } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { LanguageSwitch, TranslationNote } from "../ui/language-switch.tsx";
import { isAvailable } from "./shortcuts.tsx";

interface MenuItem {
  label: string;
  icon: string;
  run: () => void;
  available?: () => boolean;
}

/** The fields of a lesson that can turn a switch on. */
type LessonList = "overlays" | "panels";

export class Menu {
  readonly items: MenuItem[] = [];
  readonly switches: { list: LessonList; name: string; label: string; on: Signal<boolean> }[] = [];

  add(item: MenuItem) {
    this.items.push(item);
  }

  /** @param name in that list of a lesson */
  addSwitch(list: LessonList, name: string, label: string, on = signal(false)) {
    this.switches.push({ list, name, label, on });
    return on;
  }

  /** Set every switch as a lesson has it. */
  setSwitches(lesson: Partial<Record<LessonList, string[]>>) {
    for (const { list, name, on } of this.switches)
      on.value = lesson[list]?.includes(name) ?? false;
  }

  switchedOn(list: LessonList) {
    return this.switches.filter((one) => one.list === list && one.on.value).map(({ name }) => name);
  }
}

export function MenuButton({ menu }: { menu: Menu }) {
  const { open, toggle, dismiss, whole, button } = usePopup();

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape" || !open) return;
    event.preventDefault();
    dismiss();
  }

  return (
    <div ref={whole} onKeyDownCapture={onKeyDown}>
      <Button
        ref={button}
        label={t("More")}
        icon={ICONS.menu}
        labelled="never"
        kind="quiet"
        aria-controls="menu"
        aria-expanded={open}
        onClick={toggle}
      />
      {open && (
        <div class="menu card" id="menu">
          {menu.items.filter(isAvailable).map(({ label, icon, run }) => (
            <Button
              key={label}
              label={label}
              icon={icon}
              kind="quiet"
              onClick={() => {
                dismiss();
                run();
              }}
            />
          ))}
          <section class="section">
            <h2 class="eyebrow">{t("Show")}</h2>
            {menu.switches.map(({ name, label, on }) => (
              <Switch key={name} label={label} checked={on.value} onChange={setter(on)} />
            ))}
          </section>
          <section class="section">
            <LanguageSwitch />
            <TranslationNote />
          </section>
        </div>
      )}
    </div>
  );
}
