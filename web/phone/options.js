/** What a pupil needs less often, behind one button. */
import { copyButton } from "../classroom/pupil/own-copy.js";
import { isFramed, queryWithView } from "../core/address.js";
import { button, h } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { theme } from "../core/theme.js";
import { dialog, switchField } from "../core/widgets.js";
import { wakeLockSwitch } from "./wake-lock.js";

/** @param {import("../core/session.js").Session} session @param {import("./tilt.js").Tilt} tilt */
export function optionsButton(session, tilt) {
  const refusal = h(
    "p",
    { class: "field-error", role: "alert", hidden: true },
    "The browser did not allow the motion sensor. The pad still works.",
  );
  const tilting = switchField({
    label: "Tilt to steer the wind",
    async onChange(on) {
      refusal.hidden = await tilt.turn(on);
      if (tilt.active) options.close();
    },
  });
  const dark = switchField({ label: "Dark theme", onChange: () => theme.toggle() });
  function show() {
    tilting.element.hidden = !tilt.available;
    tilting.set(tilt.active);
    dark.set(theme.isDark);
  }
  tilt.on("change", show);
  theme.on("change", show);
  show();

  const options = dialog(
    { title: `Room ${session.connection.code}` },
    tilting.element,
    refusal,
    wakeLockSwitch(),
    dark.element,
    copyButton(session),
    h("a", { class: "button", href: queryWithView("screen") }, "Open the full view"),
    !isFramed && h("a", { class: "button", href: "/" }, "Join another room"),
  );
  return button({
    label: "Options",
    icon: ICONS.menu,
    iconOnly: true,
    kind: "quiet",
    onClick: () => options.showModal(),
  });
}
