/** What can be done with the selection, as keys and as buttons under the canvas. */

import { button, h, setPressed, setText } from "../core/dom.js";
import { ICONS } from "../core/icons.js";
import { toastError } from "../core/toast.js";
import { roundTo } from "./editor.js";
import { BUILD_ICONS } from "./icons.js";

/** @typedef {import("../screen/app.js").App} App */
/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {ReturnType<App["panels"]["add"]>} Panel */

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} label
 * @property {string} icon
 * @property {() => void} run
 * @property {() => void} [runByKey] where the key does more than the button
 * @property {string} [secondKey]
 * @property {boolean} [named] its button shows the label, after the selection's name
 * @property {() => boolean} shown
 * @property {boolean} [forAll] also without the right to edit
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [pressed]
 */

/** @param {App} app @param {Editor} editor @param {Panel} inspector @returns {Action[]} */
function actions({ room, selection, camera, connection, tools }, editor, inspector) {
  const history = () =>
    tools.building ||
    (tools.current?.id === "select" && selection.isEmpty && (lab().can_undo || lab().can_redo));
  const lab = () => room.frame?.lab ?? {};
  const selecting = () => tools.building || tools.current?.id === "select";
  return [
    {
      key: "mod+z",
      label: "Undo",
      icon: BUILD_ICONS.undo,
      shown: history,
      enabled: () => lab().can_undo,
      run: () => connection.send({ type: "undo" }),
    },
    {
      key: "mod+shift+z",
      secondKey: "mod+y",
      label: "Redo",
      icon: BUILD_ICONS.redo,
      shown: history,
      enabled: () => lab().can_redo,
      run: () => connection.send({ type: "redo" }),
    },
    {
      key: "#",
      label: "Snap to the grid",
      icon: BUILD_ICONS.snap,
      shown: () => tools.building,
      pressed: () => editor.snapWanted,
      run() {
        editor.snapWanted = !editor.snapWanted;
      },
    },
    {
      key: "i",
      label: "Inspect",
      icon: BUILD_ICONS.inspect,
      shown: () => !selection.isEmpty && !inspector.isOpen,
      named: true,
      run: inspector.open,
      runByKey: inspector.toggleByKey,
    },
    {
      key: "f",
      label: "Follow",
      icon: BUILD_ICONS.follow,
      forAll: true,
      shown: () => selection.bodies.length === 1 || camera.following !== null,
      pressed: () => camera.following !== null,
      run() {
        camera.following = camera.following === null ? (selection.bodies[0] ?? null) : null;
      },
    },
    {
      key: "mod+d",
      label: "Duplicate",
      icon: ICONS.copy,
      shown: () => selection.bodies.length > 0 && selecting(),
      run() {
        const { present } = selection;
        if (present.length === 0) return;
        const right = Math.max(...present.map(({ x, width }) => x + width / 2));
        const left = Math.min(...present.map(({ x, width }) => x - width / 2));
        // Beside the originals, on the side that has room.
        const side = 2 * right - left > room.settings.size[0] ? -1 : 1;
        const { fine } = camera.grid;
        const offset = [side * roundTo(right - left + fine, fine), 0];
        editor.add({ op: "duplicate", ids: selection.bodies, offset });
      },
    },
    {
      key: "Delete",
      secondKey: "Backspace",
      label: "Delete",
      icon: ICONS.trash,
      shown: () => !selection.isEmpty && selecting(),
      run() {
        const { bodies, joint } = selection;
        const edits = bodies.map((id) => ({ op: "remove_body", id }));
        editor.apply(joint ? [{ op: "remove_joint", id: joint }] : edits).catch(toastError);
      },
    },
  ];
}

/** @param {App} app @param {Editor} editor @param {Panel} inspector */
export function mountActions(app, editor, inspector) {
  const { room, selection, camera, shortcuts, slots, view } = app;
  const name = h("span", { class: "chip selection-name" });
  const spoken = h("span", { class: "visually-hidden", role: "status" });
  document.querySelector("main")?.append(spoken);

  const buttons = actions(app, editor, inspector).map((action) => {
    const { key, secondKey, label, icon, run, runByKey = run, named, forAll } = action;
    const available = () => forAll || room.can("edit");
    shortcuts.add({ key, label, run: runByKey, available });
    if (secondKey) shortcuts.add({ key: secondKey, run: runByKey, available });
    const element = button({ label, icon, iconOnly: !named, kind: "quiet small", onClick: run });
    if (named) element.lastElementChild?.classList.add("wide-only");
    slots.context.append(named ? name : "", element);
    return { ...action, available, element };
  });

  let shownState = "";
  view.on("draw", () => {
    if (camera.following !== null && !room.bodies.has(camera.following)) camera.following = null;
    const { bodies, joint } = selection;
    const title =
      bodies.length > 1 ? `${bodies.length} bodies` : room.nameOf(joint ?? bodies[0] ?? "");
    const states = buttons.map((b) => [b.available() && b.shown(), b.enabled?.(), b.pressed?.()]);
    if (shownState === String([title, states])) return;
    shownState = String([title, states]);
    name.hidden = !title;
    setText(name, title);
    setText(spoken, title && `Selected: ${title}`);
    for (const [index, [shown, enabled = true, pressed]] of states.entries()) {
      const { element } = buttons[index];
      if (element === document.activeElement && !(shown && enabled)) view.canvas.focus();
      element.hidden = !shown;
      element.disabled = !enabled;
      if (pressed !== undefined) setPressed(element, pressed);
    }
  });
}
