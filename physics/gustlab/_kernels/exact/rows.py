"""Builds the direct solver's problem: a slot for each body, and a row for each constraint."""

import math

from gustlab._kernels.constants import FACE_OF_A, ROUND, STILL_SPEED
from gustlab._kernels.contacts import friction_of, point_of
from gustlab._kernels.geometry.separation import contact_arms
from gustlab._kernels.lang.access import append, clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.exact import Row
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross, dot, perp

# A friction row directly follows its normal row. A brace follows the rows of its strained joint.
NORMAL, FRICTION, AXIAL, PIN, MOTOR, BRACE = range(6)
# A row's impulse is at its lower limit, between the limits, or at the upper one.
AT_LOW, ACTIVE, AT_HIGH = -1, 0, 1
STRAIGHT = -1
"""The `face` of a row whose target needs no correction for curved paths."""


@kernel
def start_problem(sim: Sim) -> None:
    for body in sim.region:
        sim.motions[body].slot = 0
    resize(sim.slots, 1)
    clear(sim.slots[0])
    sim.slots[0].axis = Vec(1.0, 0.0)
    sim.rows.count = 0


@inline
def _slot_of(sim: Sim, body: int) -> int:
    motion = sim.motions[body]
    if motion.slot == 0 and not sim.bounds[body].fixed:
        motion.slot = append(sim.slots)
        slot = sim.slots[motion.slot]
        slot.body, slot.first = body, motion.slot
        slot.mass, slot.inertia = sim.bodies[body].mass, 1.0 / sim.bodies[body].inverse_inertia
        slot.velocity, slot.spin = motion.pose.velocity, motion.pose.spin
    return motion.slot


@inline
def rate_of(sim: Sim, row: Row) -> float:
    a, b = sim.slots[row.a], sim.slots[row.b]
    return dot(b.velocity - a.velocity, row.direction) + row.turn_b * b.spin - row.turn_a * a.spin


@kernel
def add_row(sim: Sim, a: int, b: int, direction: Vec, turn_a: float, turn_b: float) -> Row:
    """A row between two bodies that holds their present rate at zero, with any impulse."""
    row = sim.rows[append(sim.rows)]
    clear(row)
    row.a, row.b = _slot_of(sim, a), _slot_of(sim, b)
    row.direction, row.turn_a, row.turn_b = direction, turn_a, turn_b
    row.low, row.high, row.face = -math.inf, math.inf, STRAIGHT
    body_a, body_b = sim.bodies[a], sim.bodies[b]
    give = (body_a.inverse_mass + body_b.inverse_mass) * dot(direction, direction)
    give += body_a.inverse_inertia * turn_a * turn_a + body_b.inverse_inertia * turn_b * turn_b
    row.mass, row.rate = 1.0 / give, rate_of(sim, row)
    if row.a and row.b:
        later = sim.slots[max(row.a, row.b)]
        later.first = min(later.first, row.a, row.b)
    return row


@kernel
def add_point_rows(sim: Sim, touch: int, number: int, duration: float, rough: bool) -> Row:
    """Add the rows of a contact point and return the normal one.

    Its latest forces, acting for `duration`, are the first guess of the impulses.
    """
    contact = sim.contacts[sim.pairs[sim.touches[touch].pair].contact]
    point, normal = point_of(contact, number), contact.normal
    a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    lever_a, lever_b = point.position - a.position, point.position - b.position
    arm_a, arm_b = contact_arms(a, b, point.position)
    span = (lever_a - arm_a) - (lever_b - arm_b)

    row = add_row(sim, contact.a, contact.b, normal, cross(arm_a, normal), cross(arm_b, normal))
    row.role, row.source, row.part, row.low = NORMAL, touch, number, 0.0
    row.guess = point.normal_force * duration
    row.arm_a, row.arm_b, row.span, row.face = arm_a, arm_b, span, contact.face
    if contact.face == ROUND and dot(span, normal) <= 0.0:
        row.face = FACE_OF_A  # Centres that coincide give no line to follow.

    kinetic, static = friction_of(sim, contact)
    if rough and static > 0.0:
        tangent = perp(normal)
        rub = add_row(
            sim, contact.a, contact.b, tangent, dot(lever_a, normal), dot(lever_b, normal)
        )
        rub.role, rub.source, rub.part, rub.guess = (
            FRICTION,
            touch,
            number,
            point.friction_force * duration,
        )
        rub.kinetic, rub.static = kinetic, static
        set_slip(rub, rub.rate)
    return row


@inline
def set_slip(row: Row, speed: float) -> None:
    """Say whether the point of this friction row was sliding when the solve began."""
    row.slip = math.copysign(1.0, speed) if abs(speed) > STILL_SPEED else 0.0
    row.friction = row.kinetic if row.slip else row.static


@kernel
def adopt_velocities(sim: Sim) -> None:
    for number in range(1, sim.slots.count):
        slot = sim.slots[number]
        pose = sim.motions[slot.body].pose
        pose.velocity, pose.spin = slot.velocity, slot.spin
