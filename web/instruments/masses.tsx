/** Slotted masses. With their buttons, each load is a run of its own. */

import { drawLabel, strokeLine, traceRoundBox } from "../canvas/draw.ts";
import { clamp, roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { plainUnit } from "../core/units.ts";
import type { SlottedMasses } from "../generated/protocol.ts";
import { Button } from "../ui/button.tsx";
import { usePending } from "../ui/hooks.ts";
import { ICONS } from "../ui/icons.ts";
import { toastError } from "../ui/toast.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

/** A mass's thickness, as a share of its width. */
const THICKNESS = 0.14;
/** In kg/m³. They are drawn the size of discs of aluminium, if that suits their hanger. */
const DENSITY = 2700;

/** In kg. Null without the hanger, or if its mass is hidden. */
function loadOf({ apparatus: { room }, spec }: Props<SlottedMasses>) {
  const mass = room.bodies.get(spec.body)?.fields.mass ?? null;
  return mass === null ? null : roundTo(mass - spec.hanger, spec.resolution * 1e-6);
}

const countOf = (props: Props<SlottedMasses>) =>
  Math.max(0, Math.round((loadOf(props) ?? 0) / props.spec.resolution));

const unitOf = ({ resolution }: SlottedMasses) =>
  resolution < 1 ? { symbol: "g", size: 1e-3 } : plainUnit("kg");

const isDriven = ({ apparatus: { room }, spec }: Props<SlottedMasses>) =>
  room.settings.bindings.some(({ body, field }) => body === spec.body && field === "mass");

function Face(props: Props<SlottedMasses>) {
  const { room, session } = props.apparatus;
  const { body, hanger, resolution, most } = props.spec;
  const [count, hang] = usePending(countOf(props), async (wanted) => {
    const { connection } = session;
    const fields = { mass: Number((hanger + wanted * resolution).toPrecision(12)) };
    await connection.request({ type: "edit", edits: [{ op: "update_body", id: body, fields }] });
    if (!room.can("time")) return;
    await connection.request({ type: "reset" });
    await connection.request({ type: "pause", paused: false });
  });
  const button = (label: string, icon: string, wanted: number) => (
    <Button
      label={label}
      icon={icon}
      labelled="never"
      disabled={
        !room.can("edit") ||
        loadOf(props) === null ||
        wanted < 0 ||
        wanted > Math.max(most, count - 1)
      }
      onClick={() => hang(wanted).catch(toastError)}
    />
  );
  return (
    <div class="row">
      {button(t("Take a mass off"), ICONS.minus, count - 1)}
      <output class="digits large" aria-label={t("Hanging masses")}>
        {display(loadOf(props), resolution, unitOf(props.spec))}
      </output>
      {button(t("Hang a mass"), ICONS.plus, count + 1)}
    </div>
  );
}

export const masses: Instrument<SlottedMasses> = {
  label: t("Slotted masses"),
  icon: INSTRUMENT_ICONS.masses,
  hint: t("Click the body that is their hanger."),
  settings: [
    { field: "resolution", label: t("Each mass"), unit: "kg" },
    { field: "most", label: t("How many there are"), unit: "" },
    { field: "hanger", label: t("The hanger alone"), unit: "kg" },
  ],
  Face,
  isDriven,
  forBody({ id, fields }) {
    const hanger = fields.mass ?? 1;
    return { body: id, hanger, most: 10, resolution: 10 ** Math.round(Math.log10(hanger)) };
  },
  readings(props) {
    const label = t("Hanging masses");
    return [{ name: "masses", label, unit: "kg", value: loadOf(props) }];
  },
  draw(ctx, camera, props) {
    const { room } = props.apparatus;
    const body = room.bodies.get(props.spec.body);
    if (!body) return;
    const { ink, bodies } = theme.colors;
    // Its stem reaches up to whatever it hangs from.
    const hook = [...room.joints.values()].find(
      ({ a, anchor_a }) => a === body.id && body.distanceTo(...body.toWorld(anchor_a)) > 0,
    )?.anchor_a;
    const top = body.toWorld([0, body.outline.height / 2]);
    if (hook) {
      strokeLine(ctx, camera.toScreen(top), camera.toScreen(body.toWorld(hook)), {
        color: ink,
        width: 2,
      });
    }
    const disc = Math.cbrt(props.spec.resolution / (DENSITY * THICKNESS * (Math.PI / 4)));
    const width = clamp(disc, body.outline.width / 3, body.outline.width) * camera.scale;
    const height = THICKNESS * width;
    const [x, y] = camera.toScreen(top);
    if (hook && isDriven(props)) {
      // With no face, all that hangs is stated here, on the side away from a rule.
      const { hanger, resolution } = props.spec;
      const text = display(hanger + countOf(props) * resolution, resolution, unitOf(props.spec));
      const [side, align] = props.apparatus.specs.rule
        ? [-1, "right" as const]
        : [1, "left" as const];
      drawLabel(ctx, text, x + side * (width / 2 + 6), y - 8, { align, size: 12 });
    }
    ctx.translate(x, y);
    ctx.rotate(body.outline.round ? 0 : -body.angle);
    Object.assign(ctx, {
      fillStyle: bodies[1],
      strokeStyle: ink,
      lineWidth: Math.min(1.2, height / 5),
    });
    for (let index = 1; index <= Math.min(countOf(props), props.spec.most); index++) {
      traceRoundBox(ctx, { x: -width / 2, y: -index * height, width, height }, height / 3);
      ctx.fill();
      ctx.stroke();
    }
  },
};
