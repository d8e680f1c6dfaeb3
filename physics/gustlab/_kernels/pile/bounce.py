"""Restitution in a pile: after the step, contacts that were hit get some of their speed back."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.contacts import bounciness_of, least_gap, log_collision, tally
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.packing import HIT_SPEED
from gustlab._kernels.scratch import Packing, Sim
from gustlab._kernels.state import Contact
from gustlab._kernels.vectors import clamp, cross, dot


@kernel
def bounce(sim: Sim) -> None:
    pile = sim.pile
    if pile.bouncing.count == 0:
        return
    for row in pile.members:
        pile.previous[row] = pile.velocities[row]
    bounced = False
    for number in pile.bouncing:
        packing = pile.packings[number]
        contact = sim.contacts[packing.contact]
        impulse = contact.first.normal_impulse + contact.second.normal_impulse
        if impulse > 0.0:
            bounciness = bounciness_of(sim, contact)
            if bounciness > 0.0:
                impulse += _rebound(sim, packing, contact, bounciness)
                bounced = True
            delay = least_gap(contact) / max(packing.first_approach, packing.second_approach)
            log_collision(sim, contact, clamp(delay, 0.0, STEP), impulse)
    if bounced:
        _guard_energy(sim)


@inline
def _rebound(sim: Sim, packing: Packing, contact: Contact, bounciness: float) -> float:
    """One impulse, at the centre of the impulses that stopped the approach."""
    stopping = contact.first.normal_impulse + contact.second.normal_impulse
    share = contact.second.normal_impulse / stopping
    approach = packing.first_approach + (packing.second_approach - packing.first_approach) * share
    if approach < HIT_SPEED:
        return 0.0
    point = contact.first.position + (contact.second.position - contact.first.position) * share
    a, b = sim.bodies[contact.a], sim.bodies[contact.b]
    twist_a, twist_b = sim.pile.velocities[contact.a], sim.pile.velocities[contact.b]
    normal = contact.normal
    turn_a, turn_b = cross(point - a.position, normal), cross(point - b.position, normal)
    parting = dot(twist_b.linear - twist_a.linear, normal)
    parting += turn_b * twist_b.angular - turn_a * twist_a.angular
    give = (
        a.inverse_mass
        + b.inverse_mass
        + a.inverse_inertia * turn_a**2
        + b.inverse_inertia * turn_b**2
    )
    impulse = clamp((bounciness * approach - parting) / give, 0.0, bounciness * stopping)
    twist_a.linear -= normal * (impulse * a.inverse_mass)
    twist_a.angular -= turn_a * impulse * a.inverse_inertia
    twist_b.linear += normal * (impulse * b.inverse_mass)
    twist_b.angular += turn_b * impulse * b.inverse_inertia
    tally(contact, contact.first, impulse * (1.0 - share), 0.0)
    tally(contact, contact.second, impulse * share, 0.0)
    # What stopped the bodies is no guess of the force between them once they part.
    contact.first.load, contact.first.grip, contact.second.load, contact.second.grip = (
        0.0,
        0.0,
        0.0,
        0.0,
    )
    return impulse


@kernel
def _guard_energy(sim: Sim) -> None:
    """Scale the rebounds down if they would give back more energy than the step took."""
    pile = sim.pile
    lost, linear, quadratic = 0.0, 0.0, 0.0
    for row in pile.members:
        body, motion = sim.bodies[row], sim.motions[row]
        before, after = pile.previous[row], pile.velocities[row]
        inertia, start = 1.0 / body.inverse_inertia, motion.start_velocity
        lost += 0.5 * body.mass * (dot(start, start) - dot(before.linear, before.linear))
        lost += 0.5 * inertia * (body.spin**2 - before.angular**2)
        lost += body.mass * dot(motion.drive + motion.drag, pile.shifts[row].linear)
        change: Vec = after.linear - before.linear
        turn = after.angular - before.angular
        linear += body.mass * dot(change, before.linear) + inertia * turn * before.angular
        quadratic += 0.5 * (body.mass * dot(change, change) + inertia * turn * turn)
    lost = max(lost, 0.0)
    if linear + quadratic <= lost or quadratic == 0.0:
        return
    scale = ((linear * linear + 4.0 * quadratic * lost) ** 0.5 - linear) / (2.0 * quadratic)
    for row in pile.members:
        before, after = pile.previous[row], pile.velocities[row]
        after.linear = before.linear + (after.linear - before.linear) * scale
        after.angular = before.angular + (after.angular - before.angular) * scale
