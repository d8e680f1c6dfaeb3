/** The page's keys, and the dialog that lists them. */

import { t, tAs } from "../core/text.ts";
import { ARROW_KEYS } from "../room/arrow-keys.ts";
import { openDialog } from "../ui/dialog.tsx";
import { isTyping } from "../ui/typing.ts";

export interface Shortcut {
  /** As `event.key`, or "arrows"; after "mod+" (Ctrl or ⌘) and "shift+". */
  key: string;
  /** Without one it is a second key for something, and is not listed. */
  label?: string;
  run: (event: KeyboardEvent) => void;
  /** Whether this person has it at all. */
  available?: () => boolean;
  /** Whether it has something to act on now. */
  applies?: () => boolean;
}

const PRESSED_BY_SPACE = "button, summary, [type=checkbox]";
const KEY_NAMES: Record<string, string> = {
  " ": t("Space"),
  mod: /Mac|iPad/.test(navigator.platform) ? "⌘" : t("Ctrl"),
  shift: t("Shift"),
  arrows: "← ↑ → ↓",
  Enter: t("Enter"),
  Escape: t("Escape"),
  Delete: tAs("key", "Delete"),
};

/** Listed here, and handled where the focus is. */
const OTHER_KEYS = [
  { key: "Enter", label: t("On the scene: show a pointer, press, let go") },
  { key: "Escape", label: t("From a panel: back to the scene") },
];

/** For whatever may have a condition on who has it. */
export const isAvailable = ({ available }: { available?: () => boolean }) => available?.() ?? true;

/** As on the keyboard. */
const keyName = (key: string) =>
  key
    .split(/\+(?=.)/)
    .map((part) => KEY_NAMES[part] ?? part.toUpperCase())
    .join(" + ");

/** A tooltip that names the key too. */
export const withKey = (label: string, key: string) =>
  t("{label} ({key})", { label, key: keyName(key) });

function nameOf(event: KeyboardEvent) {
  const key = event.key in ARROW_KEYS ? "arrows" : event.key.toLowerCase();
  // Shift is part of a sign such as ? or +, and AltGr, which reports Ctrl too, of [ and ].
  const isSign = /^[^a-z]$/.test(key);
  if (event.altKey && !isSign) return "";
  const mod = (event.ctrlKey && !event.altKey) || event.metaKey;
  return `${mod ? "mod+" : ""}${event.shiftKey && !isSign ? "shift+" : ""}${key}`;
}

export class Shortcuts {
  /** Of two with one key, the later has the first say. */
  #all: Shortcut[] = [];
  /** Whether the focus is where a click left it, and not where keys took it. */
  #clicked = false;

  constructor() {
    addEventListener("pointerdown", () => {
      this.#clicked = true;
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Tab" || event.key === "Enter") this.#clicked = false;
      if (event.defaultPrevented || !event.key || isTyping(event)) return;
      const target = event.target instanceof HTMLElement ? event.target : document.body;
      // After a click on Reset, Space means play, and not Reset again.
      const pressesControl =
        event.key === " " && !this.#clicked && target.matches(PRESSED_BY_SPACE);
      const slides = event.key in ARROW_KEYS && target.closest(".panel, .menu, [type=range]");
      if (pressesControl || slides) return;
      const name = nameOf(event);
      const shortcut = this.#all
        .filter(isAvailable)
        .reverse()
        .find(({ key, applies }) => key.toLowerCase() === name && (applies?.() ?? true));
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run(event);
    });
  }

  add(shortcut: Shortcut) {
    this.#all.push(shortcut);
  }

  showHelp() {
    const listed = [...OTHER_KEYS, ...this.#all.filter(isAvailable)].filter(({ label }) => label);
    const list = (
      <div class="shortcut-list">
        {listed.map(({ key, label }) => (
          <div key={label}>
            {label}
            <span>
              <kbd>{keyName(key)}</kbd>
            </span>
          </div>
        ))}
      </div>
    );
    openDialog(t("Keyboard"), () => list, "wide");
  }
}
