"""The forces and accelerations of one instant. They are for reading, and change no motion.

This is the integrator's problem once more, for accelerations: a rigid row has J·a = -(dJ/dt)·v.
It is posed as the change of velocity in a step, which is what the solver's tolerances are for.
"""

import math

from gustlab._kernels.constants import STEP, STILL_SPEED
from gustlab._kernels.forcing import sum_forces
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.lcp.state import Row
from gustlab._kernels.precise.assembly import (
    INSTANT,
    UNREACHABLE,
    assemble,
    is_open,
    latest_force,
    load_row,
    load_terms,
    make_friction,
    make_rigid,
    mean_rate_of,
    tally_impulses,
    write_mean_rows,
)
from gustlab._kernels.precise.breaking import cut_expired
from gustlab._kernels.precise.impacts import hold_contacts
from gustlab._kernels.rows import DRIVE, ELASTIC, FRICTION, ONE_SIDED, Constraint
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import clamp, linear


@kernel
def read_forces(sim: Sim, region: Region) -> None:
    """Add the present forces to the readings, and leave the accelerations in the motions."""
    precise, system = sim.precise, sim.precise.system
    cut_expired(sim, region)
    hold_contacts(sim, region)
    assemble(sim, region)
    solve_instant(sim, region)
    tally_impulses(sim, region, 1.0)
    for number in region.bodies:
        motion, change = sim.motions[number], system.bodies[precise.strides[number].slot].velocity
        motion.acceleration, motion.spin_acceleration = linear(change) / STEP, change.z / STEP


@kernel
def solve_instant(sim: Sim, region: Region) -> None:
    """Leave an assembled region's forces in the solver, as impulses over a step."""
    precise, system = sim.precise, sim.precise.system
    if region.has_forces:
        sum_forces(sim, region.bodies, False)
    write_mean_rows(sim, region, INSTANT)
    load_terms(system, precise.start)
    for number in range(precise.start.rows.count):
        constraint = precise.start.rows[number]
        row = load_row(system, constraint, number)
        if not is_open(region, constraint, number):
            row.target = (constraint.rate - mean_rate_of(precise, number)) * (2.0 * STEP / INSTANT)
            row.guess = latest_force(sim, region, number) * STEP
            _apply_law(row, constraint)
    for number in region.bodies:
        stride, acceleration = precise.strides[number], precise.plans[number].drive
        body = system.bodies[stride.slot]
        if region.has_forces:
            acceleration += stride.force * body.inverse_mass
        body.free = body.velocity = acceleration * STEP
    solve(system, sim.control)


@inline
def _apply_law(row: Row, constraint: Constraint) -> None:
    lag = -constraint.rate
    if constraint.law == ELASTIC:
        force = constraint.damping * lag - constraint.stiffness * constraint.error
        force = clamp(force, constraint.least, constraint.most)
        row.soft, row.low, row.high = True, force * STEP, force * STEP
    elif constraint.law == DRIVE:
        row.low, row.high = STEP * constraint.least, STEP * constraint.most
    elif constraint.law == FRICTION:
        make_friction(row, constraint)
    elif constraint.law != ONE_SIDED or constraint.rate < STILL_SPEED:
        make_rigid(row, constraint)
    if constraint.law == DRIVE and constraint.damping > 0.0:
        row.soft, row.guess, row.stiffness = True, 0.0, STEP * constraint.damping
        row.target += lag
    elif constraint.law >= DRIVE and abs(lag) > STILL_SPEED:
        row.target = math.copysign(UNREACHABLE, lag)
