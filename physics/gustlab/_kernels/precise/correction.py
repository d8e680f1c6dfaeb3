"""Position correction: removes overlap, and brings joints to their length, by moving bodies."""

import math

from gustlab._kernels.constants import CLING, LONGEST_MOVE, SLOP, TOUCH
from gustlab._kernels.contacts import point_of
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
from gustlab._kernels.rows import ONE_SIDED, RIGID
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, largest, linear, norm

_STIFFNESS = 1e4  # times the total mass. Rows yield, because a wedged body has nowhere to go.
_DEEP_MOVE = 0.1  # of its overlap, if that is more: a small body must leave a large one in time
_LARGEST_TURN = 0.1  # rad
_MOST_ITERATIONS = 30


@kernel
def is_overlapping(sim: Sim, region: Region) -> bool:
    """Also true of a guest whose support has sunk away beneath it."""
    found = False
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        on_crowd = sim.motions[contact.a].piled or sim.motions[contact.b].piled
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
    misfit, worst = SLOP, 0.0
    for number in range(precise.start.rows.count):
        constraint = precise.start.rows[number]
        if constraint.law <= ONE_SIDED:
            error = abs(constraint.error) if constraint.law == RIGID else -constraint.error
            misfit, worst = max(misfit, error * (number < region.joint_rows)), max(worst, error)
    if not (needed or misfit > SLOP):
        return 0.0
    for row in region.bodies:
        precise.plans[row].misfit = worst > CLING and region.joints.count > 0
    _load_errors(sim, region)
    if not solve(system, sim.control):
        return 0.0
    share = _share_to_move(sim, region)
    for row in region.bodies:
        pose, move = (
            sim.motions[row].pose,
            system.bodies[precise.strides[row].slot].velocity * share,
        )
        pose.position, pose.angle = pose.position + linear(move), pose.angle + move.z
        pose.axis = axis_of(pose.angle)
    if misfit > CLING and _unmet(system, region) < 0.1 * misfit:
        _carry_momenta(sim, region, share)
    return misfit


@inline
def _load_errors(sim: Sim, region: Region) -> None:
    start, system, total_mass = sim.precise.start, sim.precise.system, 0.0
    for body in system.bodies:
        body.free = body.velocity = Trio(0.0, 0.0, 0.0)
        total_mass += body.mass.x
    load_terms(system, start)
    for number in range(start.rows.count):
        constraint = start.rows[number]
        row = load_row(system, constraint, number)
        if constraint.law > ONE_SIDED or constraint.error == math.inf:
            continue
        make_rigid(row, constraint)
        row.soft, row.stiffness, row.target = True, _STIFFNESS * total_mass, -constraint.error
        if number >= region.joint_rows and constraint.error > 0.0:
            contact = contact_at(sim, region, constraint.source)
            on_crowd = sim.motions[contact.a].piled or sim.motions[contact.b].piled
            if on_crowd and point_at(contact, constraint.source).normal_force > 0.0:
                row.low = -math.inf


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
def _unmet(system: System, region: Region) -> float:
    """m by which the move leaves a joint short, as when two of them conflict."""
    unmet = 0.0
    for number in range(region.joint_rows):
        row = system.rows[number]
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
