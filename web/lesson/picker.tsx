/** Moving the whole room to another ready lesson, so that nobody has to join again. */

import { api } from "../core/api.ts";
import { t } from "../core/text.ts";
import type { Preset } from "../generated/protocol.ts";
import { command, offerUndo, type Session } from "../room/session.ts";
import { openDialog } from "../ui/dialog.tsx";
import { toastError } from "../ui/toast.tsx";
import { Course } from "./course.tsx";

export async function openLessonPicker(session: Session) {
  const presets = await api<Preset[]>("/api/presets").catch(toastError);
  if (!presets) return;
  const choices = (close: () => void) => (
    <>
      <p class="muted">{t("Everyone in the room comes along. Undo goes back.")}</p>
      <Course
        presets={presets}
        onPick={async ({ name, title }) => {
          close();
          if (await command(session, { type: "open_lesson", name })) offerUndo(session, title);
        }}
      />
    </>
  );
  openDialog(t("Change lesson"), choices, "wide lesson-picker");
}
