"""Restitution in a pile: after each slice, contacts that were hit get some of their speed back."""

import math

from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import bounciness_of, log_collision, release, tally
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.pile.narrow_phase import HIT_SPEED
from gustlab._kernels.scratch.pile import Hit, Pile
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import clamp, dot


@kernel
def bounce(sim: Sim) -> None:
    pile, absorbed = sim.pile, 0.0
    if pile.hits.count == 0:
        return
    for row in pile.members:
        pile.previous[row] = pile.velocities[row]  # now those before the rebounds
    for hit in pile.hits:
        contact = sim.contacts[hit.contact]
        absorbed += _rebound(pile, hit, contact, bounciness_of(sim, contact))
    scale = _guard_energy(pile, sim.bodies, absorbed) if absorbed > 0.0 else 1.0
    for hit in pile.hits:
        contact, rebound = sim.contacts[hit.contact], scale * hit.rebound
        log_collision(sim, contact, hit.time, hit.stopping + rebound)
        if rebound > 0.0:
            tally(contact, contact.first, rebound * (1.0 - hit.share), 0.0)
            tally(contact, contact.second, rebound * hit.share, 0.0)
            release(contact, 0)  # What stopped the bodies is no guess of their next force.


@inline
def _rebound(pile: Pile, hit: Hit, contact: Contact, bounciness: float) -> float:
    """Apply one impulse, at the centre of those that stopped the approach.

    Returns the J that stopping the bodies took.
    """
    stopping, approach, turn_a, turn_b = hit.stopping, hit.approach, hit.turn_a, hit.turn_b
    hit.rebound = 0.0
    if bounciness == 0.0 or approach < HIT_SPEED:
        return 0.0
    one, other = pile.traits[contact.a], pile.traits[contact.b]
    turning = one.inverse_inertia * turn_a**2 + other.inverse_inertia * turn_b**2
    mass = 1.0 / (one.inverse_mass + other.inverse_mass + turning)
    a, b, normal = pile.velocities[contact.a], pile.velocities[contact.b], contact.normal
    parting = dot(b.linear - a.linear, normal) + turn_b * b.angular - turn_a * a.angular
    unstopped = max(-parting, 0.0) * mass
    most = unstopped + bounciness * (stopping + unstopped)  # Poisson's law bounds Newton's.
    hit.rebound = clamp((bounciness * approach - parting) * mass, 0.0, most)
    a.linear -= normal * (hit.rebound * one.inverse_mass)
    a.angular -= turn_a * hit.rebound * one.inverse_inertia
    b.linear += normal * (hit.rebound * other.inverse_mass)
    b.angular += turn_b * hit.rebound * other.inverse_inertia
    return 0.5 * min(stopping, approach * mass) * (approach + unstopped / mass)


@kernel
def _guard_energy(pile: Pile, bodies: Table[Body], absorbed: float) -> float:
    """Scale the rebounds so that they give back no more than was absorbed, and return the scale.

    At scale s they add s·linear + s²·quadratic.
    """
    linear, quadratic = 0.0, 0.0
    for row in pile.members:
        body, before, after = bodies[row], pile.previous[row], pile.velocities[row]
        inertia = 1.0 / body.inverse_inertia
        change, turn = after.linear - before.linear, after.angular - before.angular
        linear += body.mass * dot(change, before.linear) + inertia * turn * before.angular
        quadratic += 0.5 * (body.mass * dot(change, change) + inertia * turn * turn)
    if linear + quadratic <= absorbed or quadratic == 0.0:
        return 1.0
    scale = (math.sqrt(linear * linear + 4.0 * quadratic * absorbed) - linear) / (2.0 * quadratic)
    for row in pile.members:
        before, after = pile.previous[row], pile.velocities[row]
        after.linear = before.linear + (after.linear - before.linear) * scale
        after.angular = before.angular + (after.angular - before.angular) * scale
    return scale
