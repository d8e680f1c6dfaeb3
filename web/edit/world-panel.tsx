/** The World panel: gravity, air, wind and the scene's own settings. */

import { t } from "../core/text.ts";
import type { Settings } from "../generated/protocol.ts";
import { command } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { usePending } from "../ui/hooks.ts";
import { Section } from "../ui/parts.tsx";
import { toast } from "../ui/toast.tsx";
import type { Editor } from "./editor.ts";
import { WORLD_GROUPS } from "./properties.ts";
import { PropertyForm } from "./property-form.tsx";
import type { Schema } from "./schema.ts";

export function WorldPanel({ app, editor, schema }: { app: App; editor: Editor; schema: Schema }) {
  const { room } = app;
  // With what was just typed, as the next field may be typed before the answer comes.
  let change: Partial<Settings> = {};
  const [settings, send] = usePending<Settings>(room.settings, () =>
    editor.apply([{ op: "update_world", fields: change }]),
  );

  function save(changeOf: (fields: Settings) => Partial<Settings>) {
    change = changeOf(settings);
    return send({ ...settings, ...change });
  }

  async function setStart() {
    if (await command(app, { type: "set_start" })) toast(t("Reset now returns to this moment."));
  }

  return (
    <div class="stack property-form">
      <PropertyForm
        schema={schema}
        scale={room.scale}
        groups={WORLD_GROUPS}
        subjects={[settings]}
        save={save}
      />
      <Section title={t("Start")}>
        <Button label={t("Start from here")} onClick={setStart} />
        <p class="muted">{t("Makes this moment time zero, which Reset returns to.")}</p>
      </Section>
    </div>
  );
}
