/** Choosing one number to take from a run, for a column or a question. */

import { useMemo } from "preact/hooks";
import { t } from "../core/text.ts";
import { plainUnit } from "../core/units.ts";
import type { Channel, Measurement, Quantity } from "../generated/protocol.ts";
import {
  Catalog,
  CENTER_OF_MASS,
  isWithin,
  ofBody,
  ofJoint,
  type Subject,
  SYSTEM,
  spansOf,
  subjectName,
  WALLS,
} from "../measure/data/channels.ts";
import { areaUnit, slopeUnit } from "../measure/data/units.ts";
import type { Room } from "../room/room.ts";
import type { Session } from "../room/session.ts";
import { Checkbox, SelectField } from "../ui/choices.tsx";
import { NumberField } from "../ui/number-field.tsx";

/** In a larger scene a list of all would be of no use. */
const LISTED = 30;
const TAKES: Record<Measurement["take"], string> = {
  last: t("Its latest value"),
  period: t("Its period"),
  max: t("Its greatest value"),
  min: t("Its least value"),
  mean: t("Its mean"),
  amplitude: t("Its amplitude"),
  slope: t("Its slope"),
  area: t("The area under it"),
  first: t("Its first value that is not zero"),
  peak: t("Its first peak"),
  after_hit: t("Its value after the first hit"),
  when: t("The time that it takes to change"),
  at: t("Its value once something else has changed"),
  at_peak: t("Its value at the peak of something else"),
};
const PLAIN = { against: null, by: null, start: 0, end: null, factor: 1, offset: 0 };

const watches = ({ take }: Measurement) => take === "at" || take === "at_peak";
const isPair = (one: Measurement) => watches(one) || one.take === "slope" || one.take === "area";
const waits = ({ take }: Measurement) => take === "when" || take === "at";

function subjectsOf(room: Room) {
  const bodies = (fixed: boolean) =>
    [...room.bodies.values()].flatMap((body) => (body.fixed === fixed ? ofBody(body.id) : []));
  const joints = [...room.joints.keys()].flatMap((id) => [ofJoint(id), ...spansOf(room, id)]);
  const walls = room.settings.walls ? WALLS.map(ofBody) : [];
  const lists = [bodies(false), joints, [SYSTEM], bodies(true), walls];
  return lists.flatMap((list) => list.slice(0, LISTED));
}

const subjectOf = ({ body, joint, span }: Subject): Subject => ({ ...SYSTEM, body, joint, span });

/** The measure to start from, and what any measure is called and given in. */
export function useMeasures(session: Session) {
  const catalog = useMemo(() => new Catalog(session), []);
  const [subject] = subjectsOf(session.room);
  const quantity = catalog.offered(subject)[0]?.name ?? (subject.joint ? "force" : "x");

  function describe(measure: Measurement) {
    const { name = "x", label = "", unit = "" } = catalog.quantity(measure) ?? {};
    const across = measure.against ? (catalog.quantity(measure.against)?.unit ?? "") : "s";
    const others: Record<string, string[] | undefined> = {
      period: ["T", t("Period"), "s"],
      when: ["t", t("Time"), "s"],
      slope: ["slope", t("Slope"), slopeUnit(unit, across)],
      area: ["area", t("Area"), areaUnit(unit, across)],
    };
    const [symbol, heading, si] = others[measure.take] ?? [name, label, unit];
    return { symbol, heading, si };
  }

  function columnOf(measure: Measurement) {
    const { symbol, heading, si } = describe(measure);
    const shown = si.startsWith("rad") ? session.room.scale.gauge(si) : plainUnit(si);
    return { name: symbol, label: heading, unit: shown.symbol, size: shown.size, measure };
  }

  const first: Measurement = { ...subject, quantity, take: "last", ...PLAIN };
  return { catalog, first, describe, columnOf };
}

interface Props {
  session: Session;
  measure: Measurement;
  /** The quantities to offer, if not all. */
  readouts?: string[] | null;
  onChange: (measure: Measurement) => void;
}

export function MeasureFields({ session, measure, readouts, onChange }: Props) {
  const { room } = session;
  const { catalog, describe } = useMeasures(session);

  /** The rest of it follows, so that it stays one that can be taken. */
  function set(change: Partial<Measurement>) {
    const next = { ...measure, ...change };
    if (!catalog.quantity(next)?.relative) next.relative_to = null;
    if (!next.body && next.take === "after_hit") next.take = "last";
    if (!isPair(next)) next.against = null;
    if (watches(next)) next.against ??= { ...subjectOf(next), quantity: next.quantity };
    next.by = waits(next) ? (next.by ?? 1) : null;
    if (describe(next).si !== describe(measure).si) Object.assign(next, { factor: 1, offset: 0 });
    if (next.end !== null && next.end < next.start) {
      Object.assign(next, "end" in change ? { start: 0 } : { end: null });
    }
    onChange(next);
  }

  const origins = new Set([...[...room.bodies.keys()].slice(0, LISTED), measure.relative_to]);
  const { against } = measure;
  const shared = { room, catalog, readouts };
  const seconds = { unit: room.scale.gauge("s"), optional: true, unsigned: true };
  const range: [number, number] = [0, Infinity];
  return (
    <>
      <ChannelFields {...shared} labels={[t("Of"), t("Quantity")]} channel={measure} set={set} />
      <SelectField
        label={t("Take")}
        options={Object.entries(TAKES).flatMap(([take, name]) =>
          measure.body || take !== "after_hit"
            ? [[take as Measurement["take"], name] as const]
            : [],
        )}
        value={measure.take}
        onChange={(take) => set({ take })}
      />
      {isPair(measure) && !watches(measure) && (
        <Checkbox
          label={t("Against time")}
          checked={!against}
          onChange={(on) =>
            set({ against: on ? null : { ...subjectOf(measure), quantity: measure.quantity } })
          }
        />
      )}
      {against && (
        <ChannelFields
          {...shared}
          labels={[t("The other is of"), t("The other quantity")]}
          channel={against}
          set={(change) => set({ against: { ...against, ...change, relative_to: null } })}
        />
      )}
      {waits(measure) && (
        <NumberField
          label={t("Changed by")}
          unit={room.scale.gauge(catalog.quantity(against ?? measure)?.unit ?? "")}
          value={measure.by}
          unsigned
          onCommit={(by) => set({ by })}
        />
      )}
      <details>
        <summary>{t("More of the measure")}</summary>
        <div class="section">
          <NumberField
            label={t("From")}
            {...seconds}
            range={range}
            value={measure.start || null}
            placeholder={t("the start")}
            onCommit={(start) => set({ start: start ?? 0 })}
          />
          <NumberField
            label={t("Until")}
            {...seconds}
            range={range}
            value={measure.end}
            placeholder={t("the present")}
            onCommit={(end) => set({ end })}
          />
          {catalog.quantity(measure)?.relative && (
            <SelectField<string | null>
              label={t("Relative to")}
              options={[
                [null, t("The scene")],
                [CENTER_OF_MASS, t("Centre of mass")],
                ...[...origins].flatMap((id) =>
                  id && id !== CENTER_OF_MASS ? [[id, nameOf(room, ofBody(id))] as const] : [],
                ),
              ]}
              value={measure.relative_to}
              onChange={(origin) => set({ relative_to: origin })}
            />
          )}
          <NumberField
            label={t("Multiply it by")}
            value={measure.factor}
            onCommit={(factor) => set({ factor })}
          />
          <NumberField
            label={t("Then add")}
            value={measure.offset || null}
            optional
            placeholder={t("none")}
            onCommit={(offset) => set({ offset: offset ?? 0 })}
          />
        </div>
      </details>
    </>
  );
}

const nameOf = (room: Room, one: Subject) =>
  (one.body && !room.bodies.has(one.body) && !WALLS.includes(one.body)) ||
  (one.joint && !room.joints.has(one.joint))
    ? t("“{id}”, which is not in the scene", { id: one.body ?? one.joint })
    : subjectName(room, one);

interface ChannelProps extends Pick<Props, "readouts"> {
  room: Room;
  catalog: Catalog;
  labels: string[];
  channel: Channel;
  set: (change: Partial<Channel>) => void;
}

function ChannelFields({ room, catalog, readouts, labels, channel, set }: ChannelProps) {
  const own = subjectOf(channel);
  const listed = new Map([...subjectsOf(room), own].map((one) => [JSON.stringify(one), one]));
  const offered = (subject: Subject) => catalog.of(subject).filter(isWithin(subject, readouts));
  const isPresent = ({ name }: Quantity) => name === channel.quantity;
  const quantities = catalog
    .of(own)
    .filter((one) => isWithin(own, readouts)(one) || isPresent(one));

  function choose(subject: Subject) {
    const all = offered(subject);
    set({ ...subject, quantity: (all.find(isPresent) ?? all[0] ?? catalog.of(subject)[0]).name });
  }

  return (
    <>
      <SelectField
        label={labels[0]}
        options={[...listed.values()].map((one) => [one, nameOf(room, one)])}
        value={own}
        onChange={choose}
      />
      <SelectField
        label={labels[1]}
        options={quantities.map(({ name, label }) => [name, label])}
        value={channel.quantity}
        onChange={(quantity) => set({ quantity })}
      />
    </>
  );
}
