/** The Inspect panel: the selection's properties, to read and to type. */

import { h, setOptions } from "../core/dom.js";
import { Details } from "./details.js";
import { updateBody, updateJoint } from "./editor.js";
import { propertyForm } from "./form.js";
import { BUILD_ICONS } from "./icons.js";
import { BODY_PROPERTIES, JOINT_PROPERTIES } from "./properties.js";

/** A longer list helps nobody; the rest are picked on the canvas. */
const MOST_LISTED = 200;

/** @typedef {import("../screen/app.js").App} App */

/** @param {App} app @param {import("./editor.js").Editor} editor */
export function mountInspector(app, editor) {
  const { room, selection, panels, tools } = app;
  let isOpen = false;
  const details = new Details(app, editor, () => tools.building || isOpen);

  /** @type {Parameters<typeof propertyForm>[1]} */
  function save(changeOf) {
    const { joint, bodies } = selection;
    const known = new Map(details.fields.map((fields) => [fields.id, fields]));
    const edits = (joint ? [joint] : bodies).flatMap((id) => {
      // A readout covers only the first few of a large selection.
      const fields = known.get(id) ?? { ...details.fields[0], ...room.bodies.get(id)?.fields };
      const change = changeOf(fields);
      // The next field may be typed before the answer comes.
      Object.assign(fields, change);
      return (joint ? updateJoint : updateBody)(id, change);
    });
    details.ignoreAnswersUnderWay();
    return editor.apply(edits).finally(() => details.refresh());
  }

  const invitation = h(
    "p",
    { class: "muted" },
    "Select a body or a joint to type its exact values.",
  );
  const holder = h("div", null, invitation);
  const picker = subjectPicker(app);
  /** @type {ReturnType<typeof propertyForm> | null} */
  let form = null;

  details.on("change", () => {
    if (details.fields.length === 0) {
      // A new form for each selection, so that nothing half typed lands on another body.
      form = null;
      holder.replaceChildren(selection.isEmpty ? invitation : "");
      return;
    }
    form ??= propertyForm(selection.joint ? JOINT_PROPERTIES : BODY_PROPERTIES, save);
    form.show(details.fields);
    if (!form.element.isConnected) holder.replaceChildren(form.element);
  });

  const panel = panels.add({
    id: "inspect",
    label: "Inspect",
    icon: BUILD_ICONS.inspect,
    order: 40,
    content: h("div", { class: "stack" }, picker.element, holder),
    available: () => room.can("edit") && (isOpen || !selection.isEmpty || tools.wanted("build")),
    onToggle(open) {
      isOpen = open;
      picker.setLive(open);
      details.refresh();
    },
  });
  for (const source of [selection, tools]) source.on("change", () => panels.refresh());
  return { panel, details };
}

/** A list of the bodies and joints, which reaches those that are hidden or tiny. @param {App} app */
function subjectPicker({ room, selection }) {
  const element = h("select", {
    class: "input subject-picker",
    "aria-label": "Selected body or joint",
  });
  let live = false;

  /** @param {"body" | "joint"} kind @param {Iterable<string>} all @param {string | null} chosen */
  function entries(kind, all, chosen) {
    const ids = new Set([...[...all].slice(0, MOST_LISTED), ...(chosen ? [chosen] : [])]);
    return [...ids].map((id) => [`${kind}:${id}`, room.nameOf(id)]);
  }

  function show() {
    if (!live) return;
    const { bodies, joint } = selection;
    const body = bodies.length === 1 ? bodies[0] : null;
    const options = [
      ["", bodies.length > 1 ? `${bodies.length} bodies` : "Nothing selected"],
      ...entries("body", room.bodies.keys(), body),
      ...entries("joint", room.joints.keys(), joint),
    ];
    setOptions(element, options);
    const chosen = joint ? `joint:${joint}` : body ? `body:${body}` : "";
    if (element.value !== chosen) element.value = chosen;
  }

  element.addEventListener("change", () => {
    const [kind, id] = element.value.split(/:(.*)/s);
    if (kind === "joint") selection.setJoint(id);
    else selection.set(id ? [id] : []);
  });
  room.on("bodies", show);
  selection.on("change", show);
  return {
    element,
    /** @param {boolean} isLive */
    setLive(isLive) {
      live = isLive;
      show();
    },
  };
}
