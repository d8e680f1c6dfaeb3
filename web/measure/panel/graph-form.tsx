/** Choosing what a new graph shows. */

import { useState } from "preact/hooks";
import { t } from "../../core/text.ts";
import type { Graph } from "../../generated/protocol.ts";
import { Button } from "../../ui/button.tsx";
import { SelectField } from "../../ui/choices.tsx";
import { submitting } from "../../ui/hooks.ts";
import { toast } from "../../ui/toast.tsx";
import { axisLabel } from "../chart/chart.ts";
import {
  channelsOf,
  kindOf,
  ofBody,
  ofJoint,
  type Subject,
  SYSTEM,
  spansOf,
  subjectName,
  WALLS,
} from "../data/channels.ts";
import { frameOptions } from "../frame.ts";
import type { Bench } from "../index.tsx";
import { MAX_GRAPHS, MAX_LINES } from "../setup.ts";

/** In a larger scene the other bodies are reached by selecting them. */
const LISTED = 30;
/** What each kind of subject is graphed by until the user chooses. */
const FIRST_QUANTITY = { body: "speed", joint: "force", system: "total_energy" };

type Options<Value> = [Value, string][];

/** Each is a list of subjects. The first is the likeliest wish. */
function subjectOptions({ app: { room, selection }, setup }: Bench): Options<Subject[]> {
  const free = [...room.bodies.values()].filter(({ fixed }) => !fixed).slice(0, LISTED);
  const fixed = [...room.bodies.values()].filter(({ fixed }) => fixed).slice(0, LISTED);
  const lists = [
    selection.joint ? [ofJoint(selection.joint)] : selection.bodies.slice(0, MAX_LINES).map(ofBody),
    setup.marked.length <= MAX_LINES ? setup.marked.map(ofBody) : [],
    [SYSTEM],
    ...free.map(({ id }) => [ofBody(id)]),
    ...[...room.joints.keys()].slice(0, LISTED).flatMap((id) => {
      const spans = spansOf(room, id);
      return [[ofJoint(id)], spans.length <= MAX_LINES ? spans : [], ...spans.map((one) => [one])];
    }),
    ...fixed.map(({ id }) => [ofBody(id)]),
    ...(room.settings.walls ? WALLS : []).map((id) => [ofBody(id)]),
  ];
  return [...new Map(lists.map((list) => [JSON.stringify(list), list])).values()]
    .filter((list) => list.length > 0)
    .map((list) => [
      list,
      list[1]?.span
        ? t("{name}, every span", { name: room.nameOf(String(list[0].joint)) })
        : list.map((one) => subjectName(room, one)).join(" · "),
    ]);
}

/** The choice stays for as long as it is among the options. */
function useOption<Value>(options: Options<Value>, fallback = options[0][0]) {
  const [chosen, onChange] = useState<Value>();
  const offered = options.some(([value]) => JSON.stringify(value) === JSON.stringify(chosen));
  return { options, value: offered ? (chosen as Value) : fallback, onChange };
}

export function GraphForm({ bench }: { bench: Bench }) {
  const { app, setup, catalog } = bench;
  const { scale } = app.room;
  const of = useOption(subjectOptions(bench));
  const [first] = of.value;
  const quantities: Options<string> = catalog
    .offered(first)
    .map(({ name, label, unit }) => [name, axisLabel(label, scale.gauge(unit))]);
  const isStill = first.body !== null && app.room.bodies.get(first.body)?.fixed !== false;
  const usual = isStill ? "load" : FIRST_QUANTITY[kindOf(first)];
  const [likeliest = usual] = quantities.find(([name]) => name === usual) ?? quantities[0] ?? [];
  const quantity = useOption(quantities, likeliest);
  // Several subjects would each need a horizontal axis of their own.
  const against = useOption([
    ["", axisLabel(t("Time"), scale.gauge("s"))],
    ...(of.value.length === 1 ? quantities : []),
  ]);
  const origin = useOption(frameOptions(bench), setup.frame);
  const isRelative = (name: string) => catalog.quantity({ ...first, quantity: name })?.relative;
  const channelOf = (subject: Subject, name: string) => ({
    ...subject,
    quantity: name,
    relative_to: isRelative(name) ? origin.value : null,
  });
  const channels = of.value.map((subject) => channelOf(subject, quantity.value));
  const hosts = setup.graphs.flatMap((graph, index): Options<number> => {
    const alike = catalog.quantity(graph.channels[0]).unit === catalog.quantity(channels[0]).unit;
    return alike && !graph.against && !against.value
      ? [[index, t("Graph {number}", { number: index + 1 })]]
      : [];
  });
  const into = useOption([[-1, t("A new graph")], ...hosts]);

  function add() {
    const graph: Graph = {
      title: null,
      channels,
      against: against.value ? channelOf(first, against.value) : null,
    };
    const host = setup.graphs[into.value];
    if (host) graph.channels = channelsOf([host, graph]);
    if (graph.channels.length > MAX_LINES)
      return toast(t("A graph holds {count} lines at most.", { count: MAX_LINES }));
    if (!host && setup.graphs.length >= MAX_GRAPHS) {
      return toast(t("There is room for {count} graphs. Close one first.", { count: MAX_GRAPHS }));
    }
    setup.graphs = host
      ? setup.graphs.map((other) => (other === host ? graph : other))
      : [...setup.graphs, graph];
  }

  return (
    <form class="graph-form" aria-label={t("New graph")} onSubmit={submitting(add)}>
      <SelectField label={t("Graph of")} {...of} />
      <SelectField label={t("Quantity")} {...quantity} />
      {[quantity.value, against.value].some(isRelative) && (
        <SelectField label={t("Relative to")} {...origin} />
      )}
      <SelectField label={t("Against")} {...against} />
      {hosts.length > 0 && <SelectField label={t("Draw in")} {...into} />}
      <Button label={t("Add graph")} kind="small" submits disabled={quantities.length === 0} />
    </form>
  );
}
