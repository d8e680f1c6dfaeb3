/** Every property of a body, a joint and the world. The server checks the ranges. */
import { theme } from "../core/theme.js";

/** @typedef {import("./form.js").Property} Property */
/** @typedef {import("./form.js").Fields} Fields */

const COLOR_NAMES = ["Sky blue", "Orange", "Green", "Pink", "Yellow", "Blue", "Red"];
const AIR_DENSITY = 1.2;

/** A vector as two numbers. @param {string} label @param {string} path @param {string} unit @param {Partial<Property>} [more] @returns {Property[]} */
const pair = (label, path, unit, more) =>
  ["x", "y"].map((axis, index) => ({
    label: `${label} ${axis}`,
    path: `${path}.${index}`,
    unit,
    ...more,
  }));

/** @param {Fields} body */
const free = ({ fixed }) => !fixed;

/** @param {...string} types @returns {(joint: Fields) => boolean} */
const isA =
  (...types) =>
  (joint) =>
    types.includes(joint.type);

/** @type {Record<string, Property[]>} */
export const BODY_PROPERTIES = {
  "Size and material": [
    { label: "Mass", path: "mass", unit: "kg", min: 0, when: free },
    { label: "Radius", path: "radius", unit: "m", min: 0, when: ({ shape }) => shape === "disc" },
    { label: "Width", path: "size.0", unit: "m", min: 0, when: ({ shape }) => shape === "box" },
    { label: "Height", path: "size.1", unit: "m", min: 0, when: ({ shape }) => shape === "box" },
    { label: "Bounciness", path: "bounciness", min: 0, max: 1, blank: "automatic" },
    {
      label: "Friction",
      path: "friction",
      min: 0,
      blank: "automatic",
      // Static friction is never the smaller of the two.
      also: (value, body) =>
        body.static_friction !== null && body.static_friction < value
          ? { static_friction: null }
          : {},
    },
    { label: "Static friction", path: "static_friction", min: 0, blank: "as friction" },
    { label: "Fixed in place", path: "fixed", kind: "switch" },
  ],
  "Place and motion": [
    ...pair("Position", "position", "m", { single: true }),
    { label: "Angle", path: "angle", unit: "°" },
    ...pair("Velocity", "velocity", "m/s", { when: free }),
    { label: "Spin", path: "angular_velocity", unit: "°/s", when: free },
  ],
  "Forces and life": [
    ...pair("Applied force", "force", "N", { when: free }),
    { label: "Drag area", path: "drag_area", unit: "m²", min: 0, blank: "from shape", when: free },
    { label: "Life left", path: "life", unit: "s", min: 0, blank: "for ever" },
  ],
  Look: [
    { label: "Label", path: "label", kind: "text", blank: "none", single: true },
    {
      label: "Colour",
      path: "color",
      kind: "color",
      options: theme.colors.bodies.map((color, index) => [color, COLOR_NAMES[index]]),
    },
  ],
};

/** @type {Record<string, Property[]>} */
export const JOINT_PROPERTIES = {
  Joint: [
    { label: "Length", path: "length", unit: "m", min: 0, when: isA("rod", "rope") },
    { label: "Natural length", path: "length", unit: "m", min: 0, when: isA("spring") },
    { label: "Stiffness", path: "stiffness", unit: "N/m", min: 0, when: isA("spring") },
    { label: "Damping", path: "damping", unit: "N·s/m", min: 0, blank: "0", when: isA("spring") },
    {
      label: "Motor speed",
      path: "motor_speed",
      unit: "°/s",
      blank: "no motor",
      when: isA("hinge"),
    },
    {
      label: "Motor torque",
      path: "motor_torque",
      unit: "N·m",
      min: 0,
      blank: "no limit",
      when: isA("hinge"),
    },
  ],
  "Ends, from each body's centre": [
    ...pair("End A", "anchor_a", "m"),
    ...pair("End B", "anchor_b", "m", { when: ({ b }) => Boolean(b) }),
  ],
  "Fixed point in the world": pair("Point", "anchor_b", "m", { when: ({ b }) => !b }),
};

/** A vacuum cannot blow, so without air the wind goes back to a force. @type {Property["also"]} */
const windNeedsAir = (density, { wind }) =>
  density === 0 ? { wind: { ...wind, drives: "force" } } : {};

/** @param {Fields} world */
const hasAir = ({ air }) => air.density > 0;

/** @type {Record<string, Property[]>} */
export const WORLD_PROPERTIES = {
  Gravity: [
    {
      label: "Gravity presets",
      path: "gravity",
      kind: "presets",
      options: [
        [[0, -9.81], "Earth"],
        [[0, -1.62], "Moon"],
        [[0, 0], "None"],
      ],
    },
    ...pair("Gravity", "gravity", "m/s²"),
  ],
  Air: [
    {
      label: "Air presets",
      path: "air.density",
      kind: "presets",
      options: [
        [0, "Vacuum"],
        [AIR_DENSITY, "Air"],
      ],
      also: windNeedsAir,
    },
    { label: "Density", path: "air.density", unit: "kg/m³", min: 0, also: windNeedsAir },
    ...pair("Breeze", "air.velocity", "m/s", { when: hasAir }),
  ],
  Wind: [
    {
      label: "Wind is",
      path: "wind.drives",
      kind: "choice",
      options: [
        ["force", "A force"],
        ["air", "Moving air"],
      ],
      also: (drives, world) =>
        drives === "air" && !hasAir(world) ? { air: { ...world.air, density: AIR_DENSITY } } : {},
    },
    {
      label: "Full force",
      path: "wind.force",
      unit: "N",
      min: 0,
      when: ({ wind }) => wind.drives === "force",
    },
    {
      label: "Full speed",
      path: "wind.speed",
      unit: "m/s",
      min: 0,
      when: ({ wind }) => wind.drives === "air",
    },
    { label: "Limit of the sum", path: "wind.limit", unit: "× full", min: 0, blank: "none" },
  ],
  Scene: [
    { label: "Title", path: "title", kind: "text" },
    { label: "Scene width", path: "size.0", unit: "m", min: 0 },
    { label: "Scene height", path: "size.1", unit: "m", min: 0 },
    {
      label: "Collisions",
      path: "collisions",
      kind: "choice",
      options: [
        ["impulse", "Real"],
        ["toy", "Toy rule"],
      ],
    },
    { label: "Solid edges", path: "walls", kind: "switch" },
    { label: "Let resting bodies sleep", path: "sleep", kind: "switch" },
  ],
};
