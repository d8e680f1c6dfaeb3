"""Position correction: removes overlap, and brings joints to their length, by moving bodies.

Where not all can be had, contacts win, and the joints that fit worst keep their misfit.
"""

import math

from gustlab._kernels.constants import CLING, LONGEST_MOVE, SLOP, TOUCH
from gustlab._kernels.contacts import is_on_crowd, point_of
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.lcp.state import System
from gustlab._kernels.precise.assembly import (
    INSTANT,
    assemble,
    contact_at,
    load_row,
    load_terms,
    make_rigid,
    write_mean_rows,
)
from gustlab._kernels.precise.contact_rows import point_at
from gustlab._kernels.precise.headway import share_that_helps, share_that_is_clear
from gustlab._kernels.rows import ONE_SIDED, RIGID, Constraint, Constraints
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, largest, linear, norm

_STIFFNESS = 1e4
"""Times the total mass, so that a move leaves 0.01% of an error. Rows yield, because a wedged body
has nowhere to go. A misfit is tried with its square, at which no lever below 1,000 : 1 is taken for
a conflict."""
_CONFLICT = 0.01  # of a misfit: a row that the move would leave so far from met shows one
_DEEP_MOVE = 0.1  # of its overlap, if that is more: a small body must leave a large one in time
_LARGEST_TURN = 0.1  # rad, in which an arm's tip leaves its tangent by 5% of its way
_MOST_ITERATIONS = 30  # Each leaves the move's share of the radius, so up to a half converges.


@kernel
def is_overlapping(sim: Sim, region: Region) -> bool:
    """Also true of a guest whose support has sunk away beneath it."""
    found = False
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        on_crowd = is_on_crowd(sim, contact)
        for number in range(contact.count):
            point = point_of(contact, number)
            found |= point.gap < -TOUCH or (
                on_crowd and point.normal_force > 0.0 and point.gap > TOUCH
            )
    return found


@kernel
def correct_positions(sim: Sim, region: Region) -> float:
    """Make the least move that meets the rows, with moves in the place of velocities, if needed.

    Returns the m by which the joints missed, or `SLOP` if they fitted; 0 if nothing was moved.
    """
    needed = is_overlapping(sim, region)
    if not (needed or region.joints.count):
        return 0.0
    precise, system = sim.precise, sim.precise.system
    for touch in region.touches:
        touch.acting = (1 << sim.contacts[touch.contact].count) - 1
    assemble(sim, region)
    misfit = max(_worst_misfit(precise.start, region.joint_rows, math.inf), SLOP)
    if not (needed or misfit > SLOP):
        return 0.0
    worst = _worst_misfit(precise.start, precise.start.rows.count, math.inf)
    for row in region.bodies:
        precise.plans[row].misfit = worst > CLING and region.joints.count > 0
    share = _draw_in(sim, region, misfit)
    drawn = share > 0.0
    if not drawn:
        share = _find_move(sim, region, CLING, _STIFFNESS)
    if share == 0.0:
        return 0.0
    for row in region.bodies:
        pose = sim.motions[row].pose
        move = system.bodies[precise.strides[row].slot].velocity * share
        pose.position, pose.angle = pose.position + linear(move), pose.angle + move.z
        pose.axis = axis_of(pose.angle)
    if drawn:
        _carry_momenta(sim, region, share)
    return misfit


@inline
def _draw_in(sim: Sim, region: Region, misfit: float) -> float:
    """As `_find_move`, for misfits that are more than drift. 0 if none of them gets any further.

    While they conflict with anything, or are at a dead end, the worst are left out.
    """
    share = 0.0
    while misfit > CLING and share == 0.0:
        share = _find_move(sim, region, misfit, _STIFFNESS**2)
        if _unmet(sim.precise.system) > _CONFLICT * misfit:
            share = 0.0
        if share > 0.0:
            share = share_that_is_clear(sim, region, share_that_helps(sim, region, share))
        misfit = _worst_misfit(sim.precise.start, region.joint_rows, 0.5 * misfit)
    return share


@kernel
def _worst_misfit(start: Constraints, count: int, limit: float) -> float:
    """Of the first so many rows, without those that miss by more than the limit."""
    worst = 0.0
    for number in range(count):
        misfit = _misfit_of(start.rows[number])
        worst = max(worst, misfit) if misfit <= limit else worst
    return worst


@inline
def _misfit_of(constraint: Constraint) -> float:
    if constraint.law == RIGID:
        return abs(constraint.error)
    return max(-constraint.error, 0.0) if constraint.law == ONE_SIDED else 0.0


@kernel
def _find_move(sim: Sim, region: Region, limit: float, stiffness: float) -> float:
    """Leave it in the solver bodies' velocities, and return the share that may be made at once.

    A joint's row that misses by more than `limit` m is left out.
    """
    start, system, total_mass = sim.precise.start, sim.precise.system, 0.0
    for body in system.bodies:
        body.free = body.velocity = Trio(0.0, 0.0, 0.0)
        total_mass += body.mass.x
    load_terms(system, start)
    for number in range(start.rows.count):
        constraint = start.rows[number]
        row = load_row(system, constraint, number)
        left_out = number < region.joint_rows and _misfit_of(constraint) > limit
        if left_out or constraint.law > ONE_SIDED or constraint.error == math.inf:
            continue
        make_rigid(row, constraint)
        row.soft, row.stiffness, row.target = True, stiffness * total_mass, -constraint.error
        if number >= region.joint_rows and constraint.error > 0.0:
            contact = contact_at(sim, region, constraint.source)
            loaded = point_at(contact, constraint.source).normal_force > 0.0
            if loaded and is_on_crowd(sim, contact):
                row.low = -math.inf
    return _share_to_move(sim, region) if solve(system, sim.control) else 0.0


@inline
def _share_to_move(sim: Sim, region: Region) -> float:
    """One share for all, so that the centre of mass stays where it is."""
    precise, system, share = sim.precise, sim.precise.system, 1.0
    for body in system.bodies:
        body.change = Trio(0.0, 0.0, 0.0)  # its deepest overlap, in x
    for number in range(region.joint_rows, system.rows.count):
        row = system.rows[number]
        for term in range(row.first, row.end):
            body = system.bodies[system.terms[term].slot]
            body.change = Trio(max(body.change.x, row.target), 0.0, 0.0)
    for number in region.bodies:
        body = system.bodies[precise.strides[number].slot]
        longest = max(
            LONGEST_MOVE * thickness(sim.motions[number].pose), _DEEP_MOVE * body.change.x
        )
        share = min(
            share, longest / norm(linear(body.velocity)), _LARGEST_TURN / abs(body.velocity.z)
        )
    return share


@inline
def _unmet(system: System) -> float:
    """m by which the move leaves a row short."""
    unmet = 0.0
    for row in system.rows:
        unmet = max(unmet, abs(row.impulse) / row.stiffness if row.soft else 0.0)
    return unmet


@kernel
def _carry_momenta(sim: Sim, region: Region, share: float) -> None:
    """A joint that is wound in keeps the angular momentum, so what circles on it gets faster.

    For a move M·δq = Jᵀ·μ that is M·δv = -(dJ/dt)ᵀ·μ, with J changing at the new velocities.
    """
    precise, system = sim.precise, sim.precise.system
    for number in region.bodies:
        body = system.bodies[precise.strides[number].slot]
        body.free = body.velocity = precise.strides[number].start_velocity
    for touch in region.touches:
        touch.acting = 0
    for _ in range(_MOST_ITERATIONS):
        write_mean_rows(sim, region, INSTANT)
        for body in system.bodies:
            body.change = Trio(0.0, 0.0, 0.0)
        for number in range(region.joint_rows):
            row = system.rows[number]
            for term in range(row.first, row.end):
                turned = precise.mean.terms[term].jacobian - precise.start.terms[term].jacobian
                system.bodies[system.terms[term].slot].change += turned * row.impulse
        error = 0.0
        for body in system.bodies:
            velocity = body.free - body.change * body.inverse_mass * (2.0 * share / INSTANT)
            error, body.velocity = max(error, largest(velocity - body.velocity)), velocity
        if error < system.tolerance:
            for number in region.bodies:
                body, pose = system.bodies[precise.strides[number].slot], sim.motions[number].pose
                pose.velocity, pose.spin = linear(body.velocity), body.velocity.z
                precise.plans[number].impact_change += body.velocity - body.free
            return
