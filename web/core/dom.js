/** Building elements. Strings always become text nodes, so users' text stays text. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Make an element. `onclick` and the like add listeners, `style` is an object of CSS properties,
 * and anything else is an attribute, left out when false or null.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") {
      element.addEventListener(name.slice(2).toLowerCase(), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, text] of Object.entries(value)) {
        element.style.setProperty(property, text);
      }
    } else {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const SVG = "http://www.w3.org/2000/svg";

/**
 * A decorative icon.
 * @param {string} pathData strokes on a 24 by 24 grid
 */
export function icon(pathData) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", pathData);
  return svg;
}

/**
 * @param {object} options
 * @param {string} options.label
 * @param {(event: MouseEvent) => void} options.onClick
 * @param {string} [options.icon]
 * @param {string} [options.kind] further classes, such as "primary" or "quiet small"
 * @param {boolean} [options.iconOnly] the label becomes the tooltip and the accessible name
 * @param {string} [options.title]
 */
export function button({ label, onClick, icon: pathData, kind = "", iconOnly = false, title }) {
  return h(
    "button",
    {
      type: "button",
      class: `button ${kind}${iconOnly ? " icon-only" : ""}`,
      title: title ?? (iconOnly && label),
      "aria-label": iconOnly && label,
      onclick: onClick,
    },
    pathData && icon(pathData),
    !iconOnly && h("span", null, label),
  );
}

/** A small, quiet button with only an icon. @param {string} label @param {string} pathData @param {() => unknown} onClick */
export function iconButton(label, pathData, onClick) {
  return button({ label, icon: pathData, iconOnly: true, kind: "quiet small", onClick });
}

/**
 * Replace a list's options if they differ, which leaves an open list alone. The choice stays if it
 * is still among them.
 * @param {HTMLSelectElement} select @param {readonly (readonly string[])[]} options pairs of value and text
 * @param {string} [fallback] the choice otherwise
 */
export function setOptions(select, options, fallback = options[0]?.[0] ?? "") {
  const present = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(present) === JSON.stringify(options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => h("option", { value }, text)));
  select.value = options.some(([value]) => value === chosen) ? chosen : fallback;
}

/** @param {Element} element @param {boolean} pressed */
export function setPressed(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

/**
 * Cheap enough for every frame, and a live region does not repeat itself.
 * @param {Node} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return element;
}

/**
 * Whether a key press belongs to a field or a dialog rather than to the page's shortcuts.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const owners = "input:not([type=checkbox], [type=range]), select, textarea, dialog";
  return target instanceof Element && target.closest(owners) !== null;
}
