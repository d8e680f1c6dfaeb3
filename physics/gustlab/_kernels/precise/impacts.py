"""Impacts: impulses at one instant, passed on from contact to contact until none approaches.

All contacts that approach are solved together, so a symmetric hit has a symmetric result. One
that the impulse reaches in turn waits for the next round, which is what makes a cradle work
(Smith, Kaufman, Vouga, Tamstorf and Grinspun 2012). Joints, and contacts that bear a load, act as
rigid parts of whatever is hit.
"""

import math

from gustlab._kernels.constants import HOP_SPEED, SLOP, STILL_SPEED
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    bounciness_of,
    is_lossless,
    log_collision,
    note_sticking,
    point_of,
    release,
)
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.paths import parting_speed
from gustlab._kernels.islands import is_too_busy, island_of
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.lcp.state import System
from gustlab._kernels.precise.assembly import (
    assemble,
    is_open,
    load_impact,
    tally_impulses,
)
from gustlab._kernels.precise.breaking import any_fragile, break_overloaded
from gustlab._kernels.precise.contact_rows import GAP, point_at, role_of, touch_of
from gustlab._kernels.precise.heat import book_impulses
from gustlab._kernels.rows import ONE_SIDED, RIGID
from gustlab._kernels.scratch.precise import Precise, Region, Touch
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross, dot, inner, linear

_BEARING = 0.1  # m/s², or 1% of g: a contact pressed together this hard bears a load
_MOST_DECAY = 8.0  # hits × loss of speed in each: less than e⁻⁸ of the first speed is left
_WEDGED = 8000.0  # elastic hits of one contact at one instant, beyond those of Galperin's blocks
_MOST_UNBOUNCED_ROUNDS = 100  # in a row without a bounce, of which one should do
_AUDIBLE = 1e-3  # m/s, or a fall of 50 nm: a slower approach is not reported as a collision


@inline
def parting_at(sim: Sim, contact: Contact, number: int) -> float:
    a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
    return parting_speed(a, b, point_of(contact, number).position, contact.normal)


@kernel
def hold_contacts(sim: Sim, region: Region) -> bool:
    """Give rows to the points that touch and are not leaving, and say whether there are any."""
    any_held = False
    for touch in region.touches:
        contact, touch.acting = sim.contacts[touch.contact], 0
        for number in range(contact.count):
            if touch.points >> number & 1 and parting_at(sim, contact, number) < HOP_SPEED:
                touch.acting |= 1 << number
        sim.pairs[touch.pair].held = touch.acting
        release(contact, touch.acting)
        any_held |= touch.acting != 0
    return any_held


@inline
def is_yanked(precise: Precise, region: Region) -> bool:
    """Whether an assembled joint is pulled at with a speed, as a rope that snaps taut."""
    yanked = False
    for number in range(region.joint_rows):
        row = precise.start.rows[number]
        taut = row.law == ONE_SIDED and not is_open(region, row, number)
        yanked |= (row.law == RIGID and abs(row.rate) > STILL_SPEED) or (
            taut and row.rate < -STILL_SPEED
        )
    return yanked


@kernel
def resolve_impacts(sim: Sim, region: Region, time: float, yanked: bool) -> bool:
    """False if they have no solution, or are so many and so inelastic that they make a crowd."""
    any_impact, unbounced = False, 0
    while _note_approaches(sim, region, time) or yanked:
        poll(sim.control, region.bodies.count + region.touches.count)
        sim.work.impacts += 1
        bouncy, lossless, inelastic = _kind_of_round(sim, region)
        # A wedged body may have no way to bounce, or none that keeps within its energy.
        bounced = bouncy and solve_round(sim, region, True) and _guard_energy(sim.precise)
        if not (bounced or solve_round(sim, region, False) or region.in_pile):
            return False
        if region.joints.count and any_fragile(sim, region) and break_overloaded(sim, region):
            continue  # It passes none of the jerk on.
        apply_impulses(sim, region, lossless and bounced and not sim.precise.system.rough)
        yanked, any_impact, island = False, True, island_of(sim, region.bodies[0])
        sim.precise.elastic_hits += lossless and bounced
        island.effort += inelastic
        unbounced = 0 if bounced else unbounced + 1
        if is_too_busy(island) or unbounced > _MOST_UNBOUNCED_ROUNDS:
            return False
    if any_impact:
        for touch in region.touches:
            _report(sim, touch, time)
    return True


@kernel
def _note_approaches(sim: Sim, region: Region, time: float) -> bool:
    found = False
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        first = parting_at(sim, contact, 0) if touch.points & 1 else 0.0
        second = parting_at(sim, contact, 1) if touch.points & 2 else 0.0
        touch.parting, touch.approach = Vec(first, second), max(-first, -second, 0.0)
        if touch.approach > STILL_SPEED:
            if touch.hits and is_lossless(sim, contact):
                _report(sim, touch, time)  # Each of these is a whole collision.
            if touch.approach > _AUDIBLE:
                note_sticking(sim, contact)
            touch.hits += 1
            touch.speed = max(touch.speed, touch.approach)
            found = True
    return found


@kernel
def _report(sim: Sim, touch: Touch, time: float) -> None:
    if touch.speed > _AUDIBLE and touch.impulse > 0.0:
        log_collision(sim, sim.contacts[touch.contact], time, touch.impulse)
    touch.impulse = 0.0


@kernel
def _restitution(sim: Sim, touch: Touch) -> float:
    contact = sim.contacts[touch.contact]
    bounciness, a, b = bounciness_of(sim, contact), sim.bodies[contact.a], sim.bodies[contact.b]
    # Inelastic bodies can hit each other endlessly at one instant, ever more gently, and an
    # elastic one can be wedged. The limit of both is that the bodies move on together.
    if touch.hits * (1.0 - bounciness) > _MOST_DECAY:
        return 0.0
    if touch.hits > _WEDGED and touch.hits > _WEDGED + _most_rattles(sim.precise.system):
        return 0.0
    # Under a great force even a fast rebound is too low to follow, and would never end.
    closing = sim.motions[contact.a].acceleration - sim.motions[contact.b].acceleration
    if HOP_SPEED**2 <= touch.approach**2 < 2.0 * SLOP * dot(closing, contact.normal):
        return 0.0
    load = contact.first.normal_force + contact.second.normal_force
    bearing = load * (a.inverse_mass + b.inverse_mass) > _BEARING
    return 0.0 if bearing and touch.approach < HOP_SPEED else bounciness


@inline
def _most_rattles(system: System) -> float:
    """A light body between a wall and a heavy one is hit π·√(mass ratio) times (Galperin 2003)."""
    heaviest, lightness = 0.0, 0.0
    for body in system.bodies:
        heaviest, lightness = max(heaviest, body.mass.x), max(lightness, body.inverse_mass.x)
    return math.pi * math.sqrt(min(heaviest * lightness, 1e12))


@inline
def _kind_of_round(sim: Sim, region: Region) -> tuple[bool, bool, int]:
    """Of the contacts that approach: if any bounces, if none loses energy, how many have e < 1."""
    bouncy, lossless, inelastic = False, True, 0
    for touch in region.touches:
        if touch.approach > STILL_SPEED:
            restitution = _restitution(sim, touch)
            bouncy, inelastic = bouncy | (restitution > 0.0), inelastic + (restitution < 1.0)
            lossless &= is_lossless(sim, sim.contacts[touch.contact])
    return bouncy, lossless, inelastic


@inline
def _choose_points(sim: Sim, touch: Touch, bouncy: bool) -> None:
    """Points take part if they approach, or would pass an impulse on without a bounce."""
    contact, rigid = sim.contacts[touch.contact], _restitution(sim, touch) == 0.0
    touch.acting = touch.points if rigid and not bouncy else 0
    for number in range(contact.count):
        parting = touch.parting.y if number else touch.parting.x
        pivot = touch.approach > STILL_SPEED and point_of(contact, number).normal_force > 0.0
        if parting < -STILL_SPEED or ((rigid or pivot) and parting < STILL_SPEED):
            touch.acting |= touch.points & 1 << number


@kernel
def solve_round(sim: Sim, region: Region, bouncy: bool) -> bool:
    """By Newton's law of restitution, or with none if not `bouncy`."""
    for touch in region.touches:
        _choose_points(sim, touch, bouncy)
    assemble(sim, region)
    load_impact(sim.precise, region, sim.precise.start)
    rows, system = sim.precise.start.rows, sim.precise.system
    for number in range(region.joint_rows, rows.count):
        if bouncy and role_of(rows[number].source) == GAP and rows[number].rate < 0.0:
            touch = region.touches[touch_of(rows[number].source)]
            system.rows[number].target -= _restitution(sim, touch) * rows[number].rate
    return solve(system, sim.control)


@kernel
def _guard_energy(precise: Precise) -> bool:
    """With friction, Newton's law can add energy. Scale the impulses down to where it does not.

    At scale s the gain is s·first + s²·second. False if little would be left of the impact.
    The work of a support that moves is no gain.
    """
    system, first, second = precise.system, 0.0, 0.0
    for number in range(system.rows.count):
        first += system.rows[number].impulse * precise.start.rows[number].carried
    for body in system.bodies:
        change = body.velocity - body.free
        first += inner(change * body.mass, body.free)
        second += 0.5 * inner(change * body.mass, change)
    if first + second <= 0.0:
        return True
    scale = -first / second
    if scale < 0.5:
        return False
    for body in system.bodies:
        body.velocity = body.free + (body.velocity - body.free) * scale
    for row in system.rows:
        row.impulse *= scale
    return True


@kernel
def apply_impulses(sim: Sim, region: Region, lossless: bool) -> None:
    precise, system = sim.precise, sim.precise.system
    if not (lossless or region.in_pile):
        book_impulses(precise, region, precise.start, 0.0)
    for member in region.bodies:
        body, pose = system.bodies[precise.strides[member].slot], sim.motions[member].pose
        pose.velocity, pose.spin = linear(body.velocity), body.velocity.z
        precise.plans[member].impact_change += body.velocity - body.free
    tally_impulses(sim, region, 1.0)
    for number in range(region.joint_rows, system.rows.count):
        row, source = system.rows[number], precise.start.rows[number].source
        touch = region.touches[touch_of(source)]
        contact = sim.contacts[touch.contact]
        push = linear(system.terms[row.end - 1].jacobian) * row.impulse
        touch.push += push
        touch.moment += cross(point_at(contact, source).position - contact.first.position, push)
        touch.impulse += row.impulse if role_of(source) == GAP else 0.0
