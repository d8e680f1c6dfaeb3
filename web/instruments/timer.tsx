/** The timer of the light gates. Like a real one, it holds each gate's first passage. */

import { roundTo } from "../core/math.ts";
import { t } from "../core/text.ts";
import type { GateTimer, Timing } from "../generated/protocol.ts";
import { IconButton } from "../ui/button.tsx";
import type { Apparatus } from "./apparatus.ts";
import { INSTRUMENT_ICONS } from "./icons.ts";
import { display, type Instrument, type Props } from "./instrument.ts";

/** For each gate: its passages, and which of them is read. */
function linesOf({ room, shown, passages }: Apparatus) {
  return room.settings.gates.map(({ id }) => {
    const gate = id as string;
    const all = shown?.timings.filter((timing) => timing.gate === gate) ?? [];
    const number = Math.max(0, Math.min(passages[gate] ?? 0, all.length - 1));
    return { gate, all, number, read: all[number] as Timing | undefined };
  });
}

/** From the earliest passage that is read to the next. With one gate, to its next passage. */
function between({ apparatus, spec }: Props<GateTimer>) {
  const lines = linesOf(apparatus);
  const read =
    lines.length > 1 ? lines.map(({ read }) => read) : lines[0].all.slice(lines[0].number);
  const [first, second] = read.flatMap((timing) => timing?.start ?? []).sort((a, b) => a - b);
  return second === undefined ? null : roundTo(second - first, spec.resolution);
}

/** The change of speed between the first two gates, over the time between the passages' middles. */
function acceleration({ apparatus }: Props<GateTimer>) {
  const [first, second] = linesOf(apparatus).flatMap(({ read }) =>
    read?.speed && read.duration ? { speed: read.speed, at: read.start + read.duration / 2 } : [],
  );
  if (!second || second.at === first.at) return null;
  return (second.speed - first.speed) / (second.at - first.at);
}

const betweenLabel = ({ room }: Apparatus) =>
  room.settings.gates.length > 1 ? t("Time between the gates") : t("Time to the next passage");

function Face(props: Props<GateTimer>) {
  const { apparatus, spec } = props;
  const { room } = apparatus;
  const time = (seconds: number | null) => display(seconds, spec.resolution, room.scale.gauge("s"));
  const lines = linesOf(apparatus);
  const several = lines.some(({ all }) => all.length > 1);
  return (
    <table class="timings">
      <thead>
        <tr>
          <th scope="col">{t("Gate")}</th>
          <th scope="col">{t("Blocked for")}</th>
          <th scope="col">{t("Speed")}</th>
          {several && <th scope="col">{t("Passage")}</th>}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ gate, all, number, read }) => (
          <tr key={gate}>
            <th scope="row">{room.nameOf(gate)}</th>
            <td class="digits">{time(read?.duration ?? null)}</td>
            <td class="digits">{room.scale.reading(read?.speed ?? NaN, "m/s")}</td>
            {several && (
              <td title={read && room.nameOf(read.body)}>
                {read &&
                  t("{number} of {count}", {
                    number: number + 1,
                    count: `${all.length}${apparatus.shown?.more_timings ? "+" : ""}`,
                  })}
                <IconButton
                  label={t("Next passage through {gate}", { gate: room.nameOf(gate) })}
                  icon={INSTRUMENT_ICONS.next}
                  disabled={all.length < 2}
                  onClick={() => {
                    apparatus.passages = {
                      ...apparatus.passages,
                      [gate]: (number + 1) % all.length,
                    };
                  }}
                />
              </td>
            )}
          </tr>
        ))}
        <tr>
          <th scope="row" colSpan={2}>
            {lines.length > 1 ? t("Between") : t("To the next")}
          </th>
          <td class="digits">{time(between(props))}</td>
        </tr>
        {spec.acceleration && (
          <tr>
            <th scope="row" colSpan={2}>
              {t("Acceleration")}
            </th>
            <td class="digits">{room.scale.reading(acceleration(props) ?? NaN, "m/s²")}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

export const timer: Instrument<GateTimer> = {
  label: t("Light gates"),
  icon: INSTRUMENT_ICONS.gate,
  hint: t("Drag from one end of the beam to the other."),
  settings: [{ field: "resolution", label: t("Resolution"), unit: "s" }],
  Face,
  readings(props) {
    const { apparatus } = props;
    const own = linesOf(apparatus).flatMap(({ gate, read }) => {
      const { duration = null, speed = null } = read ?? {};
      const name = apparatus.room.nameOf(gate);
      return [
        {
          name: `gate.${gate}.speed`,
          label: t("Speed at {name}", { name }),
          unit: "m/s",
          value: speed,
        },
        {
          name: `gate.${gate}.time`,
          label: t("Time in {name}", { name }),
          unit: "s",
          value: duration,
        },
      ];
    });
    const label = betweenLabel(apparatus);
    const gain = { name: "gates.acceleration", label: t("Acceleration"), unit: "m/s²" };
    return [
      ...own,
      { name: "gates.between", label, unit: "s", value: between(props) },
      ...(props.spec.acceleration ? [{ ...gain, value: acceleration(props) }] : []),
    ];
  },
};
