/** What can be done with the selection, as keys and as buttons under the canvas. */

import { Fragment } from "preact";
import { t } from "../core/text.ts";
import type { App } from "../screen/app.ts";
import { isAvailable } from "../screen/shortcuts.tsx";
import { IconButton } from "../ui/button.tsx";
import { useFocusHeir } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { toastError } from "../ui/toast.tsx";
import { duplicate } from "./duplicate.ts";
import type { Editor, Operation } from "./editor.ts";
import { EDIT_ICONS } from "./icons.ts";
import { TOUCH_SCREEN } from "./select-tool.ts";

export interface Action {
  keys: string[];
  label: string;
  icon: string;
  run: () => void;
  /** Where the key does more than the button. */
  runByKey?: () => void;
  /** Its button shows the label, after the selection's name. */
  named?: boolean;
  shown: () => boolean | undefined;
  available?: () => boolean;
  enabled?: () => boolean | undefined;
  pressed?: () => boolean;
}

export function mountActions(app: App, editor: Editor) {
  const { room, selection, camera, connection, tools, panels, shortcuts } = app;
  const available = () => room.can("edit");
  const selecting = () => tools.building || tools.current?.id === "select";
  const history = () => tools.building || room.lab.can_undo || room.lab.can_redo;
  const actions: Action[] = [
    {
      keys: ["mod+z"],
      label: t("Undo"),
      icon: EDIT_ICONS.undo,
      available,
      shown: history,
      enabled: () => room.lab.can_undo,
      run: () => editor.undo(),
    },
    {
      keys: ["mod+shift+z", "mod+y"],
      label: t("Redo"),
      icon: EDIT_ICONS.redo,
      available,
      shown: history,
      enabled: () => room.lab.can_redo,
      run: () => connection.send({ type: "redo" }),
    },
    {
      keys: ["#"],
      label: t("Snap to the grid"),
      icon: EDIT_ICONS.snap,
      available,
      shown: () => tools.building,
      pressed: () => editor.snapWanted,
      run() {
        editor.snapWanted = !editor.snapWanted;
      },
    },
    {
      keys: [],
      label: t("Select several"),
      icon: EDIT_ICONS.several,
      available,
      shown: () => TOUCH_SCREEN.matches && tools.current?.id === "select",
      pressed: () => editor.selectsSeveral,
      run() {
        editor.selectsSeveral = !editor.selectsSeveral;
      },
    },
    {
      keys: [],
      label: t("Move alone"),
      icon: EDIT_ICONS.alone,
      available,
      shown: () =>
        tools.current?.id === "select" &&
        (selection.present.some(({ fixed }) => fixed) ||
          [...room.joints.values()].some(({ a, b }) => selection.has(a) || selection.has(b ?? ""))),
      pressed: () => editor.movesAlone,
      run() {
        editor.movesAlone = !editor.movesAlone;
      },
    },
    {
      keys: ["i"],
      label: t("Inspect"),
      icon: EDIT_ICONS.inspect,
      available,
      shown: () => !selection.isEmpty && panels.open !== "inspect",
      named: true,
      run: () => panels.show("inspect"),
      runByKey: () => panels.toggleByKey("inspect"),
    },
    {
      keys: ["f"],
      label: t("Follow"),
      icon: EDIT_ICONS.follow,
      shown: () => selection.bodies.length === 1 || camera.following !== null,
      pressed: () => camera.following !== null,
      run() {
        camera.following = camera.following === null ? (selection.bodies[0] ?? null) : null;
      },
    },
    {
      keys: ["mod+d"],
      label: t("Duplicate"),
      icon: ICONS.copy,
      available,
      shown: () => selection.bodies.length > 0 && selecting(),
      run: () => duplicate(app, editor),
    },
    {
      keys: ["x"],
      label: t("Cut for this run"),
      icon: EDIT_ICONS.cut,
      available,
      shown: () => Boolean(selection.joint) && !room.atStart,
      run() {
        const { joint } = selection;
        if (joint && !room.atStart)
          editor.apply([{ op: "cut_joint", id: joint }]).catch(toastError);
      },
    },
    {
      keys: ["Delete", "Backspace"],
      label: t("Delete"),
      icon: ICONS.trash,
      available,
      shown: () => !selection.isEmpty && selecting(),
      run() {
        const { bodies, joint } = selection;
        const edits = bodies.map((id): Operation => ({ op: "remove_body", id }));
        editor.apply(joint ? [{ op: "remove_joint", id: joint }] : edits).catch(toastError);
      },
    },
  ];
  for (const { keys, label, run, runByKey = run, available } of actions) {
    for (const key of keys)
      shortcuts.add({ key, label: key === keys[0] ? label : undefined, run: runByKey, available });
  }
  return actions;
}

export function SelectionActions({ app, actions }: { app: App; actions: Action[] }) {
  const { name } = app.selection;
  const ref = useFocusHeir<HTMLDivElement>(() => app.view.canvas);
  return (
    <div class="underbar-context" ref={ref}>
      {actions.map((action) => {
        const { label, icon, named, run, enabled, pressed } = action;
        return (
          <Fragment key={label}>
            {named && name && <span class="chip selection-name">{name}</span>}
            {isAvailable(action) && action.shown() && (
              <IconButton
                label={label}
                icon={icon}
                labelled={named ? "wide" : "never"}
                disabled={enabled && !enabled()}
                pressed={pressed?.()}
                onClick={run}
              />
            )}
          </Fragment>
        );
      })}
    </div>
  );
}

export function SpokenSelection({ app }: { app: App }) {
  const { name } = app.selection;
  return (
    <span class="visually-hidden" role="status">
      {name && t("Selected: {name}", { name })}
    </span>
  );
}
