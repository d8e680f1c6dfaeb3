/** The description's key, and its place in a screen's menu. */

import { LESSON_ICONS } from "../lesson/icons.ts";
import type { App } from "../screen/app.ts";
import { DESCRIBE, openDescription } from "./button.tsx";
import { Description } from "./index.tsx";

export function mountSpoken(app: App) {
  const run = () => openDescription(() => <Description session={app} />);
  app.menu.add({ label: DESCRIBE, icon: LESSON_ICONS.eye, run });
  app.shortcuts.add({ key: "s", label: DESCRIBE, run });
}
