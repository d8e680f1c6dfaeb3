/** The World panel: gravity, air, wind and the scene's own settings. */

import { t } from "../core/text.ts";
import type { SceneMessage, Settings } from "../generated/protocol.ts";
import { command } from "../room/session.ts";
import type { App } from "../screen/app.ts";
import { Button } from "../ui/button.tsx";
import { usePending } from "../ui/hooks.ts";
import { Section } from "../ui/parts.tsx";
import { toast } from "../ui/toast.tsx";
import type { Editor } from "./editor.ts";
import { WorldForces } from "./force-forms.tsx";
import { WORLD_GROUPS } from "./properties.ts";
import { PropertyForm } from "./property-form.tsx";
import { ScaleChoice } from "./scales.tsx";
import type { Schema } from "./schema.ts";

export function WorldPanel({ app, editor, schema }: { app: App; editor: Editor; schema: Schema }) {
  const { room } = app;
  // With what was just typed, as the next field may be typed before the answer comes.
  let change: Partial<SceneMessage> = {};
  const [settings, send] = usePending(room.settings, () =>
    editor.apply([{ op: "update_world", fields: change }]),
  );

  function save(changeOf: (fields: SceneMessage) => Partial<SceneMessage>) {
    change = changeOf(settings);
    return send({ ...settings, ...change });
  }

  const shared = { schema, scale: room.scale };
  const [gravity, ...others] = WORLD_GROUPS;

  function removeScenery() {
    const bindings = settings.bindings.filter(({ field }) => !field.startsWith("scenery."));
    save(() => ({ scenery: [], bindings }));
  }

  async function setStart() {
    if (await command(app, { type: "set_start" })) toast(t("Reset now returns to this moment."));
  }

  return (
    <div class="stack property-form">
      <ScaleChoice editor={editor} />
      <PropertyForm<Settings> {...shared} groups={[gravity]} subjects={[settings]} save={save} />
      <WorldForces editor={editor} schema={schema} />
      <PropertyForm<Settings> {...shared} groups={others} subjects={[settings]} save={save} />
      {settings.scenery.length > 0 && (
        <Button label={t("Remove the scenery")} onClick={removeScenery} />
      )}
      <Section title={t("Start")}>
        <Button label={t("Start from here")} onClick={setStart} />
        <p class="muted">{t("Makes this moment time zero, which Reset returns to.")}</p>
      </Section>
    </div>
  );
}
