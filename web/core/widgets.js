/** The parts of forms and dialogs. A `…Field` gives its element, and a `set` that does not fire. */
import { button, h, setOptions, setPressed } from "./dom.js";
import { ICONS } from "./icons.js";
import { formatNumber, formatQuantity, parseNumber } from "./numbers.js";

const FIELD_DIGITS = 6;
export const NOT_A_NUMBER = "Type a number, such as 0.5 or 0,5.";

/** A control under its label. @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => h("label", { class: "field" }, label, control);

/** A control beside its label. @param {string} label @param {...HTMLElement} parts */
export const fieldRow = (label, ...parts) =>
  h("label", { class: "field-row" }, h("span", null, label), ...parts);

/** Empty until there is something wrong to tell. */
export const errorLine = () => h("p", { class: "field-error", role: "alert" });

/** An input with its unit inside it. @param {HTMLInputElement} input @param {string} unit */
export function withUnit(input, unit) {
  return h(
    "span",
    { class: "with-unit", style: { "--unit-length": String(unit.length) } },
    input,
    h("span", { class: "unit", "aria-hidden": true }, unit),
  );
}

/**
 * A typed number with its unit. Enter or leaving commits it, and Escape takes it back.
 * If `onCommit` rejects, the reason shows under the field.
 * @param {object} options
 * @param {string} options.label
 * @param {(value: any) => unknown} options.onCommit gets a number, or null if optional and empty
 * @param {string} [options.unit]
 * @param {number} [options.min]
 * @param {number} [options.max]
 * @param {boolean} [options.optional]
 * @param {string} [options.placeholder] what an empty field means
 */
export function numberField(options) {
  const { label, onCommit, unit = "", min = -Infinity, max = Infinity, optional } = options;
  const input = h("input", {
    class: "input",
    // A phone's decimal keypad has no minus.
    inputmode: min >= 0 && "decimal",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: options.placeholder,
    "aria-label": unit ? `${label} (${unit})` : label,
  });
  const problem = h("span", { class: "field-error", role: "alert", hidden: true });
  let shown = "";
  let edited = false;

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    problem.hidden = !text;
    input.setAttribute("aria-invalid", String(Boolean(text)));
  }

  async function commit() {
    const value = parseNumber(input.value);
    if (value === null) {
      if (!optional || input.value.trim()) return complain(NOT_A_NUMBER);
    } else if (value < min) {
      return complain(`The least is ${formatQuantity(min, unit)}.`);
    } else if (value > max) {
      return complain(`The most is ${formatQuantity(max, unit)}.`);
    }
    complain("");
    edited = false;
    try {
      await onCommit(value);
    } catch (error) {
      edited = true;
      complain(error.message);
    }
  }

  input.addEventListener("input", () => {
    edited = true;
  });
  input.addEventListener("change", commit);
  input.addEventListener("blur", () => {
    if (problem.hidden) edited = false;
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    edited = false;
    input.value = shown;
    complain("");
  });

  return {
    element: fieldRow(label, withUnit(input, unit), problem),
    input,
    /** A live value never overwrites what is being typed. @param {number | null} value */
    set(value) {
      shown = value === null ? "" : formatNumber(value, FIELD_DIGITS);
      if (edited || input.value === shown) return;
      const selected = document.activeElement === input;
      input.value = shown;
      if (selected) input.select();
    },
  };
}

/** @param {{label: string, checked?: boolean, onChange: (checked: boolean) => void}} options */
export function switchField({ label, checked = false, onChange }) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return {
    element: h("label", { class: "switch" }, input, h("span", null, label)),
    input,
    /** @param {boolean} value */
    set(value) {
      input.checked = value;
    },
  };
}

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {readonly (readonly string[])[]} options pairs of value and text
 * @property {(value: string) => void} onChange
 */

/** @param {Choice} choice */
export function selectField({ label, options, onChange }) {
  const input = h("select", { class: "input", "aria-label": label });
  setOptions(input, options);
  input.addEventListener("change", () => onChange(input.value));
  return {
    element: fieldRow(label, input),
    input,
    /** @param {string} value */
    set(value) {
      if (input.value !== value) input.value = value;
    },
  };
}

/** A few choices side by side. @param {Choice} choice */
export function segmented({ label, options, onChange }) {
  const buttons = options.map(([value, text]) =>
    button({
      label: text,
      onClick() {
        set(value);
        onChange(value);
      },
    }),
  );
  /** @param {string | null} chosen */
  function set(chosen) {
    for (const [index, [value]] of options.entries()) setPressed(buttons[index], value === chosen);
  }
  set(null);
  const element = h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
  return { element, set };
}

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} title @param {...(Child | Child[])} children */
export function section(title, ...children) {
  return h("section", { class: "section" }, h("h3", { class: "eyebrow" }, title), ...children);
}

/**
 * A modal dialog, added to the page; `showModal()` opens it.
 * @param {{title: string, wide?: boolean}} options
 * @param {...(Child | Child[])} children
 */
export function dialog({ title, wide = false }, ...children) {
  const onClick = () => element.close();
  const close = button({
    label: "Close",
    icon: ICONS.close,
    iconOnly: true,
    kind: "quiet",
    onClick,
  });
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    { class: wide ? "dialog wide" : "dialog", "aria-label": title, closedby: "any" },
    h("div", { class: "dialog-head" }, h("h2", null, title), close),
    h("div", { class: "dialog-body stack" }, ...children),
  );
  return document.body.appendChild(element);
}
