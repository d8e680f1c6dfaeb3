/** The fields of the scene's forces: in the Inspect panel those on a body, and in World the rest. */

import { ofLesson, t } from "../core/text.ts";
import { FORCES } from "../forces/index.ts";
import type { ForceSpec } from "../generated/protocol.ts";
import type { Body } from "../room/body.ts";
import { Button } from "../ui/button.tsx";
import { Switch } from "../ui/choices.tsx";
import { usePending } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { Section } from "../ui/parts.tsx";
import { toastError } from "../ui/toast.tsx";
import type { Editor, Operation } from "./editor.ts";
import { Properties } from "./property-form.tsx";
import type { Schema } from "./schema.ts";

interface Props {
  editor: Editor;
  schema: Schema;
}

const removal = ({ id }: ForceSpec): Operation => ({ op: "remove_force", id: id as string });

function ForceFields({ editor, schema, force }: Props & { force: ForceSpec }) {
  const { room } = editor;
  // With what was just typed, as the next field may be typed before the answer comes.
  let change: Partial<ForceSpec> = {};
  const [shown, send] = usePending(force, () =>
    editor.apply([{ op: "update_force", id: force.id as string, fields: change }]),
  );
  return (
    <Properties<ForceSpec>
      schema={schema}
      scale={room.scale}
      model="ForceSpec"
      looks={FORCES[force.type].fields(shown, room)}
      subjects={[shown]}
      save={(changeOf) => {
        change = changeOf(shown);
        return send({ ...shown, ...change });
      }}
    />
  );
}

export function WorldForces(props: Props) {
  const { editor } = props;
  const { room } = editor;
  return Object.entries(FORCES).map(([type, { inWorld }]) => {
    if (!inWorld) return null;
    const own = room.settings.forces.filter((force) => force.type === type);
    const addition: Operation = { op: "add_force", fields: { type, ...inWorld.fresh(room) } };
    return (
      <div class="section" key={type}>
        <Switch
          label={inWorld.label}
          checked={own.length > 0}
          onChange={(on) => editor.apply(on ? [addition] : own.map(removal))}
        />
        {own.map((force) => (
          <ForceFields key={force.id} {...props} force={force} />
        ))}
      </div>
    );
  });
}

export function ForcesOn({ body, ...props }: Props & { body: Body }) {
  const { editor } = props;
  const own = editor.room.settings.forces.filter((force) => force.body === body.id);
  return own.map((force) => {
    const alike = own.filter(({ type }) => type === force.type);
    const number = alike.length > 1 ? ` ${alike.indexOf(force) + 1}` : "";
    const name = force.label ? ofLesson(force.label) : FORCES[force.type].name + number;
    return (
      <Section key={force.id} title={name}>
        <ForceFields {...props} force={force} />
        <div class="row">
          <Button
            label={t("Remove {name}", { name })}
            icon={ICONS.trash}
            kind="small"
            onClick={() => editor.apply([removal(force)]).catch(toastError)}
          />
        </div>
      </Section>
    );
  });
}

export function AddForceButtons({ editor, body }: { editor: Editor; body: Body }) {
  return Object.entries(FORCES).map(
    ([type, { onBody }]) =>
      onBody && (
        <Button
          key={type}
          label={onBody.label}
          icon={ICONS.plus}
          kind="small"
          onClick={() =>
            editor.addForce({
              type,
              body: body.id,
              ...onBody.fresh(editor.room, body),
            } as ForceSpec)
          }
        />
      ),
  );
}
