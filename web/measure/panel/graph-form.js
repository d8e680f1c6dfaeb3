/** Choosing what a new graph shows. */
import { h, setOptions } from "../../core/dom.js";
import { toast } from "../../core/toast.js";
import { selectField } from "../../core/widgets.js";
import { channelsOf, kindOf, quantityOf, subjectName } from "../data/channels.js";
import { MAX_GRAPHS, MAX_LINES } from "../setup.js";

/** @typedef {Omit<import("../data/channels.js").Channel, "quantity">} Subject */
/** @typedef {import("../setup.js").Graph} Graph */

/** In a larger scene the other bodies are reached by selecting them. */
const LISTED = 30;
/** What each kind of subject is graphed by until the user chooses. */
const FIRST_QUANTITY = { body: "speed", joint: "force", system: "total_energy" };

/** @param {import("../setup.js").Bench} bench */
export function createGraphForm({ app, setup, catalog }) {
  const { room, selection } = app;
  const [of, quantity, against, into] = ["Graph of", "Quantity", "Against", "Draw in"].map(
    (label) => selectField({ label, options: [], onChange: refresh }),
  );

  /** @returns {Subject[]} */
  const subjects = () => JSON.parse(of.input.value);
  const channels = () =>
    subjects().map((subject) => ({ ...subject, quantity: quantity.input.value }));

  /** Each option's value is its list of subjects, as JSON. The first is the likeliest wish. */
  function subjectOptions() {
    const chosen = selection.joint ? [] : selection.bodies.slice(0, MAX_LINES);
    const groups = [chosen, setup.marked.length <= MAX_LINES ? setup.marked : []];
    const bodies = [...room.bodies.values()].filter(({ fixed }) => !fixed).slice(0, LISTED);
    /** @type {Subject[][]} */
    const lists = [
      selection.joint ? [{ joint: selection.joint }] : [],
      ...groups.map((ids) => ids.map((body) => ({ body }))),
      [{}],
      ...bodies.map(({ id }) => [{ body: id }]),
      ...[...room.joints.keys()].slice(0, LISTED).map((joint) => [{ joint }]),
    ];
    const names = (/** @type {Subject[]} */ list) =>
      list.map((one) => subjectName(room, one)).join(" · ");
    const options = lists
      .filter((list) => list.length > 0)
      .map((list) => [JSON.stringify(list), names(list)]);
    return [...new Map(options.map(([value, text]) => [value, text]))];
  }

  function refresh() {
    setOptions(of.input, subjectOptions());
    const kind = kindOf(subjects()[0]);
    const quantities = [...catalog[kind].values()].map(({ name, label, unit }) => [
      name,
      `${label} (${unit})`,
    ]);
    setOptions(quantity.input, quantities, FIRST_QUANTITY[kind]);
    // Several subjects would each need a horizontal axis of their own.
    setOptions(against.input, [["", "Time (s)"], ...(subjects().length === 1 ? quantities : [])]);

    const { unit } = quantityOf(catalog, channels()[0]);
    const hosts = setup.graphs.flatMap((graph, index) => {
      const fits =
        !graph.against &&
        !against.input.value &&
        quantityOf(catalog, graph.channels[0]).unit === unit;
      return fits ? [[String(index), `Graph ${index + 1}`]] : [];
    });
    setOptions(into.input, [["", "A new graph"], ...hosts]);
    into.element.hidden = hosts.length === 0;
  }

  /** @param {SubmitEvent} event */
  function add(event) {
    event.preventDefault();
    const host = into.input.value ? setup.graphs[Number(into.input.value)] : undefined;
    if (host) {
      const graph = { channels: channelsOf([host, { channels: channels() }]) };
      if (graph.channels.length > MAX_LINES)
        return toast(`A graph holds ${MAX_LINES} lines at most.`);
      return setup.update({
        graphs: setup.graphs.map((other) => (other === host ? graph : other)),
      });
    }
    if (setup.graphs.length >= MAX_GRAPHS) {
      return toast(`There is room for ${MAX_GRAPHS} graphs. Close one first.`);
    }
    const across = against.input.value ? { ...subjects()[0], quantity: against.input.value } : null;
    setup.update({ graphs: [...setup.graphs, { channels: channels(), against: across }] });
  }

  /** A new selection or scene is what the user means to graph next. */
  function startOver() {
    of.input.replaceChildren();
    refresh();
  }

  setup.on("change", refresh);
  room.on("bodies", refresh);
  room.on("jump", () => room.frame?.tick === 0 && startOver());
  selection.on("change", startOver);
  const submit = h("button", { class: "button small" }, "Add graph");
  const fields = [of, quantity, against, into].map(({ element }) => element);
  return h(
    "form",
    { class: "graph-form", "aria-label": "New graph", onsubmit: add },
    fields,
    submit,
  );
}
