"""Restitution in a pile: after each slice, contacts that were hit get some of their speed back."""

import math

from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import bounciness_of, least_gap, log_collision, release, tally
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.pile.axes import exert, rate_and_mass
from gustlab._kernels.pile.renewal import HIT_SPEED
from gustlab._kernels.scratch.pile import Packing
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp, cross, dot, norm


@kernel
def bounce(sim: Sim) -> None:
    pile = sim.pile
    if pile.bouncing.count == 0:
        return
    for row in pile.members:
        pile.previous[row] = pile.velocities[row]
    pile.absorbed = 0.0
    for number in pile.bouncing:
        packing = pile.packings[number]
        packing.rebound = _rebound(sim, packing, sim.contacts[packing.contact])
    scale = _guard_energy(sim)
    for number in pile.bouncing:
        packing = pile.packings[number]
        contact, rebound = sim.contacts[packing.contact], scale * packing.rebound
        if packing.stopping == 0.0:
            continue
        delay = least_gap(contact) / max(packing.first_approach, packing.second_approach)
        time = pile.clock + clamp(delay, 0.0, pile.duration)
        log_collision(sim, contact, time, packing.stopping + rebound)
        if rebound > 0.0:
            tally(contact, contact.first, rebound * (1.0 - packing.share), 0.0)
            tally(contact, contact.second, rebound * packing.share, 0.0)
            release(contact, 0)  # What stopped the bodies is no guess of their next force.


@inline
def _rebound(sim: Sim, packing: Packing, contact: Contact) -> float:
    """Apply one impulse, at the centre of those that stopped the approach, and return it."""
    bounciness, stopping, share = bounciness_of(sim, contact), packing.stopping, packing.share
    if bounciness == 0.0 or stopping == 0.0:
        return 0.0
    approach = packing.first_approach + (packing.second_approach - packing.first_approach) * share
    if approach < HIT_SPEED:
        return 0.0
    point = contact.first.position + (contact.second.position - contact.first.position) * share
    a, b, normal = sim.motions[contact.a].pose, sim.motions[contact.b].pose, contact.normal
    axis = (normal, cross(point - a.position, normal), cross(point - b.position, normal))
    parting, mass = rate_and_mass(sim, contact.a, contact.b, axis)
    arrival, sunk = _arrival(sim, contact, approach)
    unstopped = max(-parting, 0.0) * mass
    sim.pile.absorbed += 0.5 * min(stopping, arrival * mass) * (arrival + unstopped / mass)
    sim.pile.absorbed += 0.5 * sunk * mass
    most = unstopped + bounciness * (stopping + unstopped)
    leaving = math.sqrt((bounciness * arrival) ** 2 + sunk)
    impulse = clamp((leaving - parting) * mass, 0.0, most)
    exert(sim, sim.pile.velocities, (contact.a, contact.b), axis, impulse)
    return impulse


@inline
def _arrival(sim: Sim, contact: Contact, approach: float) -> tuple[float, float]:
    """The speed at which the bodies met, and the squared speed that undoes their sinking in.

    They met a little into the step, by when they had gathered more speed.
    """
    pull = max(norm(sim.motions[contact.a].drive), norm(sim.motions[contact.b].drive))
    relative = sim.bodies[contact.a].trend - sim.bodies[contact.b].trend
    closing = clamp(dot(relative, contact.normal), -pull, pull)
    gathered = 2.0 * closing * max(least_gap(contact), 0.0)
    speed = math.sqrt(approach**2 + clamp(gathered, -(approach**2), approach**2))
    return speed, 2.0 * max(closing, 0.0) * contact.squeeze


@kernel
def _guard_energy(sim: Sim) -> float:
    """Scale the rebounds so that they give back no more energy than stopping the bodies took."""
    pile = sim.pile
    lost, linear, quadratic = pile.absorbed, 0.0, 0.0
    for row in pile.members:
        body, before, after = sim.bodies[row], pile.previous[row], pile.velocities[row]
        inertia = 1.0 / body.inverse_inertia
        change, turn = after.linear - before.linear, after.angular - before.angular
        linear += body.mass * dot(change, before.linear) + inertia * turn * before.angular
        quadratic += 0.5 * (body.mass * dot(change, change) + inertia * turn * turn)
    if linear + quadratic <= lost or quadratic == 0.0:
        return 1.0
    scale = (math.sqrt(linear * linear + 4.0 * quadratic * lost) - linear) / (2.0 * quadratic)
    for row in pile.members:
        before, after = pile.previous[row], pile.velocities[row]
        after.linear = before.linear + (after.linear - before.linear) * scale
        after.angular = before.angular + (after.angular - before.angular) * scale
    return scale
