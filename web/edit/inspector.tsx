/** The Inspect panel: the selection's properties, to read and to type. */

import { roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { BodySpec, JointSpec } from "../generated/protocol.ts";
import { JOINTS } from "../joints/index.ts";
import type { App } from "../screen/app.ts";
import { SHAPES } from "../shapes/index.ts";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/choices.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { agreed } from "../ui/vector-field.tsx";
import type { Details } from "./details.ts";
import type { Editor } from "./editor.ts";
import { AddForceButtons, ForcesOn } from "./force-forms.tsx";
import { EDIT_ICONS } from "./icons.ts";
import { RunOnly } from "./notices.tsx";
import { putInOrbit } from "./orbit.ts";
import type { Placer } from "./placer.ts";
import { aimJoint } from "./plans.ts";
import { bodyGroups, jointGroups } from "./properties.ts";
import { PropertyForm } from "./property-form.tsx";
import type { Schema } from "./schema.ts";

/** A longer list helps nobody; the rest are picked on the canvas. */
const MOST_LISTED = 200;
/** Radians of rounding, which would give a hanging rod an angle of 10⁻¹⁵. */
const ANGLE_NOISE = 1e-12;

export function Inspector({
  app,
  editor,
  details,
  placer,
  schema,
}: {
  app: App;
  editor: Editor;
  details: Details;
  placer: Placer;
  schema: Schema;
}) {
  const { room, selection } = app;
  const bodies = details.fields.filter((fields) => "shape" in fields);
  const joints = details.fields.filter((fields) => "type" in fields);
  const oneShape = agreed(bodies.map(({ shape }) => shape)).value;
  const { key } = selection;
  const save = <Spec,>(changeOf: (fields: Spec) => Partial<Spec>) => details.save(key, changeOf);
  const shared = { schema, scale: room.scale, save };

  const only = selection.bodies.length === 1 ? selection.present[0] : undefined;
  const attracts = room.settings.forces.some(({ type }) => type === "gravitation");

  /** What stands under a field of the selected bodies. */
  function under(path: string) {
    const free = only?.fixed === false && only;
    return (
      <>
        <RunOnly placer={placer} field={path} />
        {free && path === "velocity" && attracts && (
          <div class="row">
            <Button
              label={t("Put in a circular orbit")}
              icon={EDIT_ICONS.orbit}
              kind="small"
              onClick={() => putInOrbit(app, editor, placer, free.id)}
            />
          </div>
        )}
        {free && path === "force" && (
          <div class="row">
            <AddForceButtons editor={editor} body={free} />
          </div>
        )}
      </>
    );
  }

  function angleField(joint: JointSpec & { id: string }) {
    if (!JOINTS[joint.type].reach?.(joint) || details.bearing === null) return null;
    return (
      <>
        <NumberField
          label={t("Angle from straight down")}
          unit={room.scale.gauge("rad")}
          value={roundTo(details.bearing, ANGLE_NOISE)}
          onCommit={(angle) => placer.perform(() => aimJoint(joint.id, angle), "bearing")}
        />
        <RunOnly placer={placer} field="bearing" />
      </>
    );
  }

  return (
    <div class="stack">
      <SubjectPicker app={app} />
      {selection.isEmpty && (
        <p class="muted">{t("Select a body or a joint to type its exact values.")}</p>
      )}
      {/* A new form for each selection, so that nothing half typed lands on another body. */}
      <div class="stack property-form" key={key} onInput={() => room.paused && placer.readAhead()}>
        {only && <ForcesOn editor={editor} schema={schema} body={only} />}
        {bodies.length === 1 &&
          SHAPES[bodies[0].shape]
            .measures?.(bodies[0])
            .map(({ label, value, fieldsFor }) => (
              <NumberField
                key={label}
                label={label}
                unit={room.scale.gauge("m")}
                value={value}
                unsigned
                onCommit={(length) => save<BodySpec>(() => fieldsFor(length ?? value))}
              />
            ))}
        {bodies.length > 0 && (
          <PropertyForm<BodySpec>
            {...shared}
            model="BodySpec"
            groups={bodyGroups(oneShape ? SHAPES[oneShape].fields(bodies[0]) : {}, room.scale)}
            subjects={bodies}
            after={under}
          />
        )}
        {joints.length > 0 && (
          <PropertyForm<JointSpec>
            {...shared}
            model="JointSpec"
            groups={jointGroups(JOINTS[joints[0].type].fields(joints[0]))}
            subjects={joints}
            after={(path) => path === "length" && angleField(joints[0])}
          />
        )}
      </div>
    </div>
  );
}

/** A list of the bodies and joints, which reaches those that are hidden or tiny. */
function SubjectPicker({ app: { room, selection } }: { app: App }) {
  type Picked = { body?: string; joint?: string };
  const { bodies, joint } = selection;
  const chosen: Picked = joint ? { joint } : bodies.length === 1 ? { body: bodies[0] } : {};

  function options(kind: keyof Picked, all: Iterable<string>) {
    const ids = new Set([...all].slice(0, MOST_LISTED).concat(chosen[kind] ?? []));
    return [...ids].map((id): [Picked, string] => [{ [kind]: id }, room.nameOf(id)]);
  }

  return (
    <Select<Picked>
      label={t("Selected body or joint")}
      kind="subject-picker"
      value={chosen}
      options={[
        [{}, bodies.length > 1 ? selection.name : t("Nothing selected")],
        ...options("body", room.bodies.keys()),
        ...options("joint", room.joints.keys()),
      ]}
      onChange={(picked) => selection.set(picked.body ? [picked.body] : [], picked.joint)}
    />
  );
}
