/** A form over scene fields, made from a table of properties. */
import { h, setPressed } from "../core/dom.js";
import { toDegrees, toRadians } from "../core/numbers.js";
import { toastError } from "../core/toast.js";
import {
  fieldRow,
  numberField,
  section,
  segmented,
  selectField,
  switchField,
} from "../core/widgets.js";

/** @typedef {Record<string, any>} Fields */

/**
 * @typedef {object} Property
 * @property {string} label
 * @property {string} path a field, then perhaps a key or index in it: "mass", "position.0"
 * @property {"number" | "text" | "switch" | "color" | "choice" | "presets"} [kind] a number by default
 * @property {string} [unit] one that starts with ° is stored in radians
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [blank] what an empty field means, if it may be empty
 * @property {[any, string][]} [options] values and their names
 * @property {(fields: Fields) => boolean} [when] whether it applies
 * @property {boolean} [single] makes no sense for several bodies at once
 * @property {(value: any, fields: Fields) => Fields} [also] other fields that must change with it
 */

/** @typedef {(value: any) => Promise<unknown>} Commit */
/** @typedef {{element: HTMLElement, set: (value: any) => void}} Control */

/** @param {Fields} fields @param {string} path */
const read = (fields, path) => path.split(".").reduce((value, key) => value?.[key], fields) ?? null;

/** The top-level field with one value inside it replaced. @param {Fields} fields @param {string} path @param {unknown} value */
function patch(fields, path, value) {
  const keys = path.split(".");
  const last = /** @type {string} */ (keys.pop());
  const top = keys[0] ?? last;
  const changed = { [top]: structuredClone(fields[top]) };
  keys.reduce((inner, key) => inner[key], changed)[last] = value;
  return changed;
}

/** @type {Record<string, (property: Property, commit: Commit) => Control>} */
const CONTROLS = {
  number({ label, unit = "", min, max, blank }, commit) {
    const inDegrees = unit.startsWith("°");
    const field = numberField({
      label,
      unit,
      min,
      max,
      optional: blank !== undefined,
      placeholder: blank,
      onCommit: (value) => commit(inDegrees && value !== null ? toRadians(value) : value),
    });
    return {
      element: field.element,
      set: (value) => field.set(inDegrees && value !== null ? toDegrees(value) : value),
    };
  },

  text({ label, blank }, commit) {
    const input = h("input", { class: "input", placeholder: blank, autocomplete: "off" });
    let shown = "";
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") input.value = shown;
    });
    input.addEventListener("change", () => {
      commit(input.value.trim() || (blank ? null : "")).catch(toastError);
    });
    return {
      element: fieldRow(label, input),
      set(value) {
        shown = value ?? "";
        if (document.activeElement !== input) input.value = shown;
      },
    };
  },

  switch: ({ label }, commit) =>
    switchField({ label, onChange: (on) => commit(on).catch(toastError) }),

  choice: (property, commit) => fromOptions(selectField, property, commit),

  presets: (property, commit) => fromOptions(segmented, property, commit),

  color({ label, options = [] }, commit) {
    const swatches = options.map(([color, name]) =>
      h("button", {
        type: "button",
        class: "color-choice",
        title: name,
        "aria-label": name,
        style: { "--swatch": color },
        onclick: () => commit(color).catch(toastError),
      }),
    );
    const other = h("input", {
      type: "color",
      class: "color-other",
      "aria-label": "Another colour",
    });
    other.addEventListener("change", () => commit(other.value).catch(toastError));
    return {
      element: h(
        "div",
        { class: "color-row", role: "group", "aria-label": label },
        swatches,
        other,
      ),
      set(value) {
        for (const [index, [color]] of options.entries()) {
          setPressed(swatches[index], color === value);
        }
        if (value && document.activeElement !== other) other.value = value;
      },
    };
  },
};

/** @param {typeof segmented | typeof selectField} widget @param {Property} property @param {Commit} commit @returns {Control} */
function fromOptions(widget, { label, options = [] }, commit) {
  const { element, set } = widget({
    label,
    options: options.map(([value, name]) => [JSON.stringify(value), name]),
    onChange: (text) => commit(JSON.parse(text)).catch(toastError),
  });
  return { element, set: (value) => set(JSON.stringify(value)) };
}

/**
 * @param {Record<string, Property[]>} groups by heading
 * @param {(changeOf: (fields: Fields) => Fields) => Promise<unknown>} save
 */
export function propertyForm(groups, save) {
  /** @type {Fields[]} */
  let subjects = [];

  const sections = Object.entries(groups).map(([title, properties]) => {
    const controls = properties.map((property) => {
      /** @type {Commit} */
      const commit = (value) =>
        save((fields) => ({
          ...patch(fields, property.path, value),
          ...property.also?.(value, fields),
        }))
          // A switch that was refused goes back.
          .catch((error) => {
            if (property.kind) show(subjects);
            throw error;
          });
      return { property, ...CONTROLS[property.kind ?? "number"](property, commit) };
    });
    return {
      controls,
      element: section(
        title,
        controls.map(({ element }) => element),
      ),
    };
  });

  /** Where several subjects disagree, a field is empty. @param {Fields[]} shown */
  function show(shown) {
    subjects = shown;
    for (const { controls, element: group } of sections) {
      for (const { property, element, set } of controls) {
        const { path, when, single } = property;
        element.hidden =
          (single && shown.length > 1) || !shown.every((fields) => when?.(fields) ?? true);
        const [first = null, ...others] = shown.map((fields) => read(fields, path));
        set(others.every((other) => other === first) ? first : null);
      }
      group.hidden = controls.every(({ element }) => element.hidden);
    }
  }

  return {
    element: h(
      "div",
      { class: "stack property-form" },
      sections.map(({ element }) => element),
    ),
    show,
  };
}
