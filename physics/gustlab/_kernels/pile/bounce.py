"""Restitution in a pile: after the step, contacts that were hit get some of their speed back."""

import math

from gustlab._kernels.constants import STEP
from gustlab._kernels.contacts import bounciness_of, least_gap, log_collision, release, tally
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.pile.packing import HIT_SPEED
from gustlab._kernels.scratch import Packing, Sim
from gustlab._kernels.state import Contact
from gustlab._kernels.vectors import clamp, cross, dot

_QUIET = 0.01  # m/s. A slower body's energy is noise, which could drown a light ball's.


@kernel
def bounce(sim: Sim) -> None:
    pile = sim.pile
    if pile.bouncing.count == 0:
        return
    for row in pile.members:
        pile.previous[row] = pile.velocities[row]
    for number in pile.bouncing:
        packing = pile.packings[number]
        packing.rebound = _rebound(sim, packing, sim.contacts[packing.contact])
    scale = _guard_energy(sim)
    for number in pile.bouncing:
        packing = pile.packings[number]
        contact, rebound = sim.contacts[packing.contact], scale * packing.rebound
        if _stopping(contact) == 0.0:
            continue
        delay = least_gap(contact) / max(packing.first_approach, packing.second_approach)
        log_collision(sim, contact, clamp(delay, 0.0, STEP), _stopping(contact) + rebound)
        if rebound > 0.0:
            share = contact.second.normal_impulse / _stopping(contact)
            tally(contact, contact.first, rebound * (1.0 - share), 0.0)
            tally(contact, contact.second, rebound * share, 0.0)
            release(contact, 0)  # What stopped the bodies is no guess of their next force.


@inline
def _stopping(contact: Contact) -> float:
    return contact.first.normal_impulse + contact.second.normal_impulse


@inline
def _rebound(sim: Sim, packing: Packing, contact: Contact) -> float:
    """Apply one impulse, at the centre of those that stopped the approach, and return it."""
    bounciness, stopping = bounciness_of(sim, contact), _stopping(contact)
    if bounciness == 0.0 or stopping == 0.0:
        return 0.0
    share = contact.second.normal_impulse / stopping
    approach = packing.first_approach + (packing.second_approach - packing.first_approach) * share
    if approach < HIT_SPEED:
        return 0.0
    point = contact.first.position + (contact.second.position - contact.first.position) * share
    a, b, normal = sim.bodies[contact.a], sim.bodies[contact.b], contact.normal
    twist_a, twist_b = sim.pile.velocities[contact.a], sim.pile.velocities[contact.b]
    turn_a, turn_b = cross(point - a.position, normal), cross(point - b.position, normal)
    parting = dot(twist_b.linear - twist_a.linear, normal)
    parting += turn_b * twist_b.angular - turn_a * twist_a.angular
    give = a.inverse_mass + b.inverse_mass
    give += a.inverse_inertia * turn_a**2 + b.inverse_inertia * turn_b**2
    # The bodies met a little into the step, by when they had gathered more speed.
    gathered = 2.0 * dot(a.acceleration - b.acceleration, normal) * max(least_gap(contact), 0.0)
    arrival = math.sqrt(approach**2 + clamp(gathered, -(approach**2), approach**2))
    unstopped = max(-parting, 0.0) / give
    most = unstopped + bounciness * (stopping + unstopped)
    impulse = clamp((bounciness * arrival - parting) / give, 0.0, most)
    twist_a.linear -= normal * (impulse * a.inverse_mass)
    twist_a.angular -= turn_a * impulse * a.inverse_inertia
    twist_b.linear += normal * (impulse * b.inverse_mass)
    twist_b.angular += turn_b * impulse * b.inverse_inertia
    return impulse


@kernel
def _guard_energy(sim: Sim) -> float:
    """Scale the rebounds so that they give back no more energy than the step took."""
    pile = sim.pile
    lost, linear, quadratic = 0.0, 0.0, 0.0
    for row in pile.members:
        body, motion = sim.bodies[row], sim.motions[row]
        before, after = pile.previous[row], pile.velocities[row]
        inertia, start = 1.0 / body.inverse_inertia, motion.start_velocity
        started = 0.5 * (body.mass * dot(start, start) + inertia * body.spin**2)
        ended = 0.5 * (body.mass * dot(before.linear, before.linear) + inertia * before.angular**2)
        if max(started, ended) > body.mass * _QUIET**2:
            work = body.mass * dot(motion.drive + motion.drag, pile.shifts[row].linear)
            lost += started + work - ended
        change, turn = after.linear - before.linear, after.angular - before.angular
        linear += body.mass * dot(change, before.linear) + inertia * turn * before.angular
        quadratic += 0.5 * (body.mass * dot(change, change) + inertia * turn * turn)
    lost = max(lost, 0.0)
    if linear + quadratic <= lost or quadratic == 0.0:
        return 1.0
    scale = (math.sqrt(linear * linear + 4.0 * quadratic * lost) - linear) / (2.0 * quadratic)
    for row in pile.members:
        before, after = pile.previous[row], pile.velocities[row]
        after.linear = before.linear + (after.linear - before.linear) * scale
        after.angular = before.angular + (after.angular - before.angular) * scale
    return scale
