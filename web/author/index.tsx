/** Writing a lesson in the page: its parts of the Lesson panel. */

import { withValue } from "../core/nested.ts";
import { watch } from "../core/observable.ts";
import { t, tn } from "../core/text.ts";
import { updateLesson } from "../lesson/current.ts";
import type { Authoring } from "../lesson/index.tsx";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { Draft } from "./draft.ts";
import { openEditor } from "./editor.tsx";
import { Problems } from "./problems.tsx";

export function mountAuthoring(app: App): Authoring {
  const { room } = app;
  const draft = new Draft(app);
  pointOutProblems(app);
  return {
    Problems: () =>
      room.isTeacher && (
        <Problems
          problems={room.settings.problems}
          doc={draft.saved}
          mend={([, ...path], value) =>
            updateLesson(app, withValue(room.lesson, path, value)).catch(toastError)
          }
        />
      ),
    EditButton: () => (
      <Button
        label={draft.isChanged ? t("Go on with the draft") : t("Edit lesson")}
        kind="small"
        onClick={() => openEditor(draft)}
      />
    ),
  };
}

/** On loading, and when an edit takes away something that the lesson names. */
function pointOutProblems({ room, panels }: App) {
  let known = 0;
  function tell() {
    if (known === 0 || panels.open === "lesson") return;
    const text = tn("The lesson has {count} problem.", "The lesson has {count} problems.", known);
    toast(text, "info", { label: t("Show"), run: () => panels.show("lesson", { focus: true }) });
  }
  watch(
    () => (room.isTeacher ? room.settings.problems.length : 0),
    (count) => {
      // The panel opens with a scene's first frame, if it does.
      if (count > known) room.once("frame", () => queueMicrotask(tell));
      known = count;
    },
  );
}
