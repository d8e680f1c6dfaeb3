"""Contacts: their loads, their materials, and their force readouts."""

import math

from gustlab._kernels.constants import NONE
from gustlab._kernels.contact_state import Contact, Point
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import rolling_radius
from gustlab._kernels.vectors import perp
from gustlab.limits import MAX_COLLISIONS

_LEVEL = 1e-3  # m. Two points whose gaps differ by less hit as a face, as far as a screen shows.


@inline
def point_of(contact: Contact, number: int) -> Point:
    return contact.second if number else contact.first


@inline
def start_contact(contact: Contact, pair: Pair) -> None:
    clear(contact)
    contact.a, contact.b, contact.parts = pair.a, pair.b, pair.parts


@kernel
def contact_of(sim: Sim, pair: Pair) -> Contact:
    if pair.contact == NONE:
        pair.contact = append(sim.contacts)
        contact = sim.contacts[pair.contact]
        start_contact(contact, pair)
        contact.feature = NONE if pair.cached == NONE else recall(sim, contact, pair.cached)
    return sim.contacts[pair.contact]


@inline
def recall(sim: Sim, contact: Contact, row: int) -> int:
    """Give the contact the loads of a cached row, and return that row's feature."""
    old = sim.cache[row]
    contact.rolling_torque = old.rolling_torque
    contact.first.normal_force, contact.first.friction_force = (
        old.first.normal_force,
        old.first.friction_force,
    )
    contact.second.normal_force, contact.second.friction_force = (
        old.second.normal_force,
        old.second.friction_force,
    )
    return old.feature


@inline
def carry_load(contact: Contact, feature: int) -> None:
    """When a box has rolled from this feature onto another edge, its load stays on the corner."""
    if contact.feature != feature:
        deeper = int(contact.second.gap < contact.first.gap)
        corner, other = point_of(contact, deeper), point_of(contact, 1 - deeper)
        corner.normal_force += other.normal_force
        corner.friction_force += other.friction_force
        other.normal_force, other.friction_force = 0.0, 0.0


@inline
def release(contact: Contact, keep: int) -> None:
    """Take the load off every point whose bit is not in `keep`."""
    if not keep & 1:
        contact.first.normal_force, contact.first.friction_force = 0.0, 0.0
    if not keep & 2:
        contact.second.normal_force, contact.second.friction_force = 0.0, 0.0


@inline
def least_gap(contact: Contact) -> float:
    return min(contact.first.gap, contact.second.gap) if contact.count == 2 else contact.first.gap


@inline
def is_pressed(contact: Contact) -> bool:
    return contact.first.normal_force + contact.second.normal_force > 0.0


@inline
def is_on_crowd(sim: Sim, contact: Contact) -> bool:
    """Of a contact of the precise solver: whether it is between a guest and its support."""
    return sim.motions[contact.a].piled or sim.motions[contact.b].piled


@inline
def bounciness_of(sim: Sim, contact: Contact) -> float:
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    return 0.0 if a.sticky | b.sticky else max(a.bounciness, b.bounciness)


@inline
def note_sticking(sim: Sim, contact: Contact) -> None:
    """Of a contact that is being hit."""
    if sim.bodies[contact.a].sticky | sim.bodies[contact.b].sticky:
        contact.stuck, sim.any_stuck = True, True


@inline
def friction_of(sim: Sim, contact: Contact) -> tuple[float, float]:
    """The kinetic and the static coefficient."""
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    static = min(a.static_friction, b.static_friction)
    return min(a.friction, b.friction, static), static


@inline
def is_lossless(sim: Sim, contact: Contact) -> bool:
    return bounciness_of(sim, contact) == 1.0 and friction_of(sim, contact)[1] == 0.0


@inline
def rolling_of(sim: Sim, contact: Contact) -> float:
    """m: times the normal force, the most torque that resists the bodies' turning on each other."""
    resistance = max(
        sim.bodies[contact.a].rolling_resistance, sim.bodies[contact.b].rolling_resistance
    )
    one, other = (
        rolling_radius(sim.motions[contact.a].pose),
        rolling_radius(sim.motions[contact.b].pose),
    )
    # Of two discs the smaller counts, so that a very large one is like a floor.
    return resistance * (min(one, other) if min(one, other) > 0.0 else one + other)


@inline
def tally(contact: Contact, point: Point, normal_impulse: float, friction_impulse: float) -> None:
    point.normal_impulse += normal_impulse
    point.friction_impulse += friction_impulse
    contact.normal_impulse += contact.normal * normal_impulse
    contact.friction_impulse += perp(contact.normal) * friction_impulse


@kernel
def log_collision(sim: Sim, contact: Contact, time: float, impulse: float) -> None:
    """Note a collision at `time` into the step, between the contact's nearest points."""
    note_sticking(sim, contact)
    if sim.fresh_collisions.count == MAX_COLLISIONS:
        return
    position: Vec = contact.first.position
    if contact.count == 2:
        lead = contact.first.gap - contact.second.gap
        share = 0.5 if abs(lead) < _LEVEL else 0.5 + math.copysign(0.5, lead)
        position += (contact.second.position - position) * share
    collision = sim.fresh_collisions[append(sim.fresh_collisions)]
    collision.time, collision.a, collision.b = time, contact.a, contact.b
    collision.impulse, collision.position = impulse, position
