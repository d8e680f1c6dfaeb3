/** The metre rule. It gives no number: the pupil looks closely, and types what they see. */

import { strokeLine } from "../canvas/draw.ts";
import { distanceBetween, type Point } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { lengthUnit } from "../core/units.ts";
import type { MetreRule } from "../generated/protocol.ts";
import { drawScale } from "../measure/overlay/ruler.ts";
import type { Room } from "../room/room.ts";
import { Select } from "../ui/choices.tsx";
import { NumberField } from "../ui/number-field.tsx";
import { Graduation } from "./graduation.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

/** Divisions in view. */
const SPAN = 36;
const MOST_LISTED = 50;
/** A cosine. An upright rule that rocks a little must not change sides. */
const UPRIGHT = 0.3;

/** In the world. Nothing if its beam is gone. */
export function endsOf({ ends, on }: MetreRule, room: Room) {
  const beam = room.bodies.get(on ?? "");
  return on ? beam && ends.map((end) => beam.toWorld(end)) : ends;
}

function Face({ apparatus, spec }: Props<MetreRule>) {
  const { room, shown } = apparatus;
  const { resolution } = spec;
  const [length, place] = [distanceBetween(...spec.ends), shown?.pointer ?? null];
  const unit = lengthUnit(10 * resolution);
  const isOnIt = place !== null && place >= 0 && place <= length;
  const [low, high] = [0, 1].map((more) =>
    display((Math.floor((place ?? 0) / resolution) + more) * resolution, resolution, unit),
  );
  const mark = (place ?? 0) % resolution < resolution / 2 ? low : high;
  const others = [...room.bodies.values()].filter(({ id, fixed }) => !fixed && id !== spec.on);
  // The glass moves from number to number, so that its middle gives nothing away.
  const middle = Math.round((place ?? 0) / (10 * resolution)) * 10 * resolution;
  return (
    <>
      {(others.length > 1 || !spec.body) && (
        <Select
          label={t("Read the rule at")}
          value={apparatus.pointer ?? spec.body}
          options={others.slice(0, MOST_LISTED).map(({ id }) => [id, room.nameOf(id)])}
          onChange={(pointer) => Object.assign(apparatus, { pointer, byEye: null })}
        />
      )}
      <Graduation
        label={
          isOnIt
            ? t("The pointer is between {low} and {high}, nearer to {mark}", { low, high, mark })
            : t("The pointer is off the rule")
        }
        isRead
        span={SPAN * resolution}
        {...{ middle, length, resolution, unit }}
      >
        {(x) =>
          place !== null &&
          place > (-SPAN * resolution) / 2 &&
          place < length + (SPAN * resolution) / 2 ? (
            <path class="pointer" d={`M${x(place)} 34V22l-6-14h12l-6 14`} />
          ) : (
            shown && (
              <text x="50%" y={40}>
                {t("The pointer is off the rule")}
              </text>
            )
          )
        }
      </Graduation>
      <NumberField
        label={t("Your reading")}
        unit={unit}
        value={apparatus.byEye}
        placeholder={t("Your reading")}
        optional
        unsigned
        onCommit={(metres) => {
          apparatus.byEye = metres;
        }}
      />
    </>
  );
}

export const rule: Instrument<MetreRule> = {
  label: t("Metre rule"),
  icon: INSTRUMENT_ICONS.rule,
  hint: t("Drag from its zero to its far end. Along a beam, it turns with the beam."),
  settings: [{ field: "resolution", label: t("Resolution"), unit: "m" }],
  Face,
  readings: ({ apparatus }) => [
    {
      name: "ruler",
      label: t("Reading on the rule"),
      unit: "m",
      value: apparatus.byEye,
    },
  ],
  draw(ctx, camera, { apparatus: { room, pointer }, spec }) {
    const ends = endsOf(spec, room);
    if (!ends) return;
    const [[x0, y0], [x1, y1]] = ends.map((end) => camera.toScreen(end));
    const angle = Math.atan2(y1 - y0, x1 - x0);
    ctx.translate(x0, y0);
    ctx.rotate(angle);
    const body = room.bodies.get(pointer ?? spec.body ?? "");
    const [x, y] = body ? camera.toScreen([body.x, body.y]) : [x0, y0];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const at: Point = [(x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin];
    // Its marks face the body, unless it lies along a beam.
    const side = spec.on ? (cos < -UPRIGHT ? -1 : 1) : at[1] > 0 ? -1 : 1;
    drawScale(ctx, distanceBetween(...spec.ends), camera, side, Math.hypot(x0, y0));
    if (body) strokeLine(ctx, at, [at[0], 8 * side], { color: theme.colors.danger, width: 1.5 });
  },
};
