/** What the fields of bodies, joints and the world are called, and how they are grouped. */

import { t } from "../core/text.ts";
import type { BodySpec, JointSpec, Settings } from "../generated/protocol.ts";
import type { Looks } from "./property-form.tsx";

const AIR_DENSITY = 1.2;

const free = ({ fixed }: BodySpec) => !fixed;
const driven = ({ motion }: BodySpec) => Boolean(motion);
const material = (fields: BodySpec) => (fields.fixed ? t("the other’s") : t("automatic"));

/** To start from. The lift waits, speeds up, cruises and stops. The shaker swings about its place. */
function usualMotions({ length, time }: Settings["scale"]) {
  const trip = [1, 2, 4, 5].map((seconds, index) => [seconds * time, index % 3 ? 1 : 0]);
  const rising = { velocity: [0, length / time], angular_velocity: 0 };
  const options: [unknown, string][] = [
    [null, t("Still")],
    [{ ...rising, schedule: { points: trip, frequency: null, phase: null } }, t("Lift")],
    [{ velocity: [0, 0], angular_velocity: 1 / time, schedule: null }, t("Turning")],
    [
      { ...rising, schedule: { points: null, frequency: 1 / time, phase: Math.PI / 2 } },
      t("Shaker"),
    ],
  ];
  return { label: t("Driven motion"), options };
}

/** @param own the fields of the bodies' shape, if they share one */
export const bodyGroups = (
  own: Looks<BodySpec>,
  scale = { length: 1, time: 1 },
): [string, Looks<BodySpec>][] => [
  [
    t("Size and material"),
    {
      mass: { label: t("Mass"), when: free },
      ...own,
      inertia: { label: t("Moment of inertia"), blank: t("from shape"), when: free },
      bounciness: { label: t("Bounciness"), blank: material },
      friction: {
        label: t("Friction"),
        blank: material,
        // Static friction is never the smaller of the two.
        also: ({ friction, static_friction }) =>
          (static_friction ?? Infinity) < (friction ?? 0) && { static_friction: null },
      },
      static_friction: { label: t("Static friction"), blank: t("as friction") },
      rolling_resistance: { label: t("Rolling resistance") },
      sticky: { label: t("Sticks to what it hits") },
      fixed: {
        label: t("Fixed in place"),
        when: ({ shape }) => shape !== "track",
        also: ({ fixed }) => !fixed && { motion: null },
      },
    },
  ],
  [
    t("Place and motion"),
    {
      position: { label: t("Position"), single: true },
      angle: { label: t("Angle") },
      velocity: { label: t("Velocity"), when: free },
      angular_velocity: { label: t("Spin"), when: free },
    },
  ],
  [
    t("Driven motion"),
    {
      motion: {
        label: t("Driven motion"),
        presets: usualMotions(scale),
        presetsOnly: true,
        when: ({ fixed }) => fixed,
      },
      "motion.velocity": { label: t("Velocity"), when: driven },
      "motion.angular_velocity": { label: t("Spin"), when: driven },
      "motion.schedule": { label: t("When it moves"), when: driven },
    },
  ],
  [
    t("Forces and life"),
    {
      force: { label: t("Applied force"), when: free },
      drag_area: { label: t("Drag area"), blank: t("from shape"), when: free },
      volume: { label: t("Volume"), blank: t("area × 2 cm"), when: free },
      life: { label: t("Life left"), blank: t("for ever") },
    },
  ],
  [
    t("Look"),
    {
      label: { label: t("Label"), blank: t("none"), single: true },
      color: { label: t("Colour"), color: true },
    },
  ],
];

export const jointGroups = (own: Looks<JointSpec>): [string, Looks<JointSpec>][] => [
  [t("Joint"), own],
  [
    t("Ends, from each body’s centre"),
    {
      anchor_a: { label: t("End A") },
      anchor_b: { label: t("End B"), when: ({ b }) => Boolean(b) },
    },
  ],
  [t("Fixed point in the world"), { anchor_b: { label: t("Point"), when: ({ b }) => !b } }],
  [
    t("Letting go"),
    {
      breaks_at: { label: t("Breaks above"), blank: t("never") },
      life: { label: t("Lets go after"), blank: t("never") },
    },
  ],
];

const hasAir = ({ air }: Settings) => air.density > 0;

export const WORLD_GROUPS: [string, Looks<Settings>][] = [
  [
    t("Gravity"),
    {
      gravity: {
        label: t("Gravity"),
        presets: {
          label: t("Gravity presets"),
          options: [
            [[0, -9.81], t("Earth")],
            [[0, -1.62], t("Moon")],
            [[0, 0], t("None")],
          ],
        },
      },
    },
  ],
  [
    t("Air"),
    {
      "air.density": {
        label: t("Density"),
        presets: {
          label: t("Air presets"),
          options: [
            [0, t("Vacuum")],
            [AIR_DENSITY, t("Air")],
          ],
        },
        // A vacuum cannot blow, so without air the wind goes back to a force.
        also: (world) => !hasAir(world) && { wind: { ...world.wind, drives: "force" } },
      },
      "air.velocity": { label: t("Breeze"), when: hasAir },
    },
  ],
  [
    t("Wind"),
    {
      "wind.drives": {
        label: t("Wind is"),
        names: { force: t("A force"), air: t("Moving air") },
        also: (world) =>
          world.wind.drives === "air" &&
          !hasAir(world) && { air: { ...world.air, density: AIR_DENSITY } },
      },
      "wind.force": { label: t("Full force"), when: ({ wind }) => wind.drives === "force" },
      "wind.speed": { label: t("Full speed"), when: ({ wind }) => wind.drives === "air" },
      "wind.limit": { label: t("Limit of the sum"), unit: t("× full"), blank: t("none") },
    },
  ],
  [
    t("Scene"),
    {
      title: { label: t("Title") },
      "size.0": { label: t("Scene width") },
      "size.1": { label: t("Scene height") },
      collisions: { label: t("Collisions"), names: { impulse: t("Real"), toy: t("Toy rule") } },
      walls: { label: t("Solid edges") },
      sleep: { label: t("Let resting bodies sleep") },
    },
  ],
  [
    t("Scale in numbers"),
    {
      "scale.length": { label: t("Typical length") },
      "scale.time": { label: t("One second shows") },
    },
  ],
];
