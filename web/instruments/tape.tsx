/** Ticker tape: a dot every fiftieth of a second, read in strips of five spaces. */

import { strokeLine } from "../canvas/draw.ts";
import { roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import { theme } from "../core/theme.ts";
import { lengthUnit } from "../core/units.ts";
import type { TickerTape } from "../generated/protocol.ts";
import { IconButton } from "../ui/button.tsx";
import { Graduation } from "./graduation.tsx";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { decade, display, type Instrument, type Props } from "./instrument.ts";

const SPACES = 5;
/** Of watching. */
const SPACE_SECONDS = 1 / 50;
/** Divisions in view, unless the strip needs more. */
const USUAL_SPAN = 100;

function stripOf({ apparatus, spec }: Props<TickerTape>) {
  const dots = apparatus.shown?.tape ?? [];
  const count = Math.max(0, Math.floor((dots.length - 1) / SPACES));
  const number = Math.max(0, Math.min(apparatus.strip ?? spec.strip, count - 1));
  const [start = 0, end = start] = [dots[number * SPACES], dots[(number + 1) * SPACES]];
  const seconds = SPACES * SPACE_SECONDS * apparatus.room.scale.time;
  const length = count > 0 ? roundTo(end - start, spec.resolution) : null;
  return { dots, count, number, start, end, seconds, length };
}

function Face(props: Props<TickerTape>) {
  const { apparatus, spec } = props;
  const { scale } = apparatus.room;
  const { dots, count, number, start, end, seconds, length } = stripOf(props);
  const unit = lengthUnit(10 * spec.resolution);
  const span = Math.max(USUAL_SPAN * spec.resolution, 1.5 * (end - start));
  const middle = Math.max((start + end) / 2, 0.45 * span);
  const [from, to] = [number, number + 1].map((strips) => scale.format(strips * seconds, "s"));
  const turn = (label: string, icon: string, wanted: number) => (
    <IconButton
      label={label}
      icon={icon}
      disabled={wanted < 0 || wanted >= count}
      onClick={() => {
        apparatus.strip = wanted;
      }}
    />
  );
  if (apparatus.shown?.tape === null) {
    return <p class="muted">{t("The tape begins at time zero. Reset to start one.")}</p>;
  }
  return (
    <>
      <Graduation
        label={t("The tape")}
        {...{ middle, span, unit }}
        length={Infinity}
        resolution={spec.resolution}
      >
        {(x) => (
          <>
            <rect class="strip" x={x(start)} width={x(end) - x(start)} height={22} />
            {dots.map(
              (place, index) =>
                Math.abs(place - middle) < span &&
                place !== dots[index - 1] && (
                  <circle key={index} cx={x(place)} cy={11} r={index % SPACES ? 1.8 : 3} />
                ),
            )}
          </>
        )}
      </Graduation>
      <div class="row strips">
        {turn(t("Earlier strip"), INSTRUMENT_ICONS.previous, number - 1)}
        <span>{t("{from} to {to}", { from, to })}</span>
        <output class="digits" aria-label={t("Length of the strip")}>
          {display(length, spec.resolution, unit)}
        </output>
        {turn(t("Later strip"), INSTRUMENT_ICONS.next, number + 1)}
      </div>
    </>
  );
}

export const tape: Instrument<TickerTape> = {
  label: t("Ticker tape"),
  icon: INSTRUMENT_ICONS.tape,
  hint: t("Click the body that pulls the tape."),
  settings: [{ field: "resolution", label: t("Resolution"), unit: "m" }],
  Face,
  forBody: ({ id }, { scale }) => ({ body: id, strip: 0, resolution: decade(scale.length / 1000) }),
  readings(props) {
    const { number, seconds, length } = stripOf(props);
    const middle = length === null ? null : roundTo((number + 0.5) * seconds, seconds / 2);
    return [
      {
        name: "tape.length",
        label: t("Length of the strip"),
        unit: "m",
        value: length,
      },
      {
        name: "tape.time",
        label: t("Middle of the strip"),
        unit: "s",
        value: middle,
      },
    ];
  },
  draw(ctx, camera, { apparatus: { room, shown }, spec }) {
    const body = room.bodies.get(spec.body);
    if (!body || !shown?.ticker) return;
    const [from, to] = [camera.toScreen(shown.ticker), camera.toScreen([body.x, body.y])];
    const { ink, surface, inkSoft } = theme.colors;
    strokeLine(ctx, from, to, { color: inkSoft, width: 6 });
    strokeLine(ctx, from, to, { color: surface, width: 4 });
    strokeLine(ctx, from, to, { color: ink, width: 1.5, dash: [1.5, 6] });
    ctx.fillStyle = ink;
    ctx.fillRect(from[0] - 6, from[1] - 6, 12, 12);
  },
};
