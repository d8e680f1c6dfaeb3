/** The taps so far of a tool that takes several. Keys take them back, and another tool drops them. */

import { watch } from "../core/observable.ts";
import type { App } from "../screen/app.ts";

export class Taps<Tap> {
  all: Tap[] = [];

  constructor({ tools, shortcuts }: App) {
    const forget = () => {
      this.all = [];
    };
    const applies = () => this.all.length > 0;
    watch(() => tools.current, forget);
    shortcuts.add({ key: "Escape", applies, run: forget });
    for (const key of ["Backspace", "Delete", "mod+z"]) {
      shortcuts.add({ key, applies, run: () => this.all.pop() });
    }
  }

  get last(): Tap | undefined {
    return this.all[this.all.length - 1];
  }

  /** What is refused stays, to be mended. @param make resolves to whether it was made */
  async finish(make: (taps: Tap[]) => Promise<boolean>) {
    const made = this.all;
    this.all = [];
    if (!(await make(made)) && this.all.length === 0) this.all = made;
  }
}
