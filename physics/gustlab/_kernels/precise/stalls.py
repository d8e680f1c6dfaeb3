"""Joints that are driven against something that cannot give way, as a winch against a ceiling.

Rigid joints and rigid bodies leave that no answer. Contacts win: such a joint stalls, and keeps the
length that it has. What it falls short by is a misfit, which `correction.py` makes up when it can.
"""

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.precise.assembly import assemble, is_open, load_row, load_terms, make_rigid
from gustlab._kernels.precise.breaking import any_fragile, break_overloaded
from gustlab._kernels.rows import ONE_SIDED
from gustlab._kernels.schedule import is_constant
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import inner

_HIGHEST_GEAR = 100.0
"""Times as fast as its drive that a region may have to move. On the way to a dead end this grows
without bound, as 1/θ for a rope at θ to a wall's normal. So it stalls 0.01 rad short of that."""


@inline
def may_be_driven(sim: Sim, region: Region) -> bool:
    driven = sim.movers.count > 0
    for number in region.joints:
        driven |= not is_constant(sim.joints[number].schedule)
    return driven


@kernel
def stall_if_blocked(sim: Sim, region: Region) -> None:
    """For the rest of the step. A joint that can break does so first, as the force has no bound."""
    for touch in region.touches:
        touch.acting = touch.points
    while _is_blocked(sim, region):
        if not (any_fragile(sim, region) and break_overloaded(sim, region)):
            for number in region.joints:
                sim.ends[sim.joints[number].first].stalled = True
            for row in region.bodies:
                sim.precise.plans[row].misfit = True
            return


@inline
def _is_blocked(sim: Sim, region: Region) -> bool:
    """Find the slowest motion that keeps up with the drives, with the fastest of them at 1 m/s."""
    assemble(sim, region)
    start, system, fastest = sim.precise.start, sim.precise.system, 0.0
    for number in range(region.joint_rows):
        if start.rows[number].law <= ONE_SIDED:
            fastest = max(fastest, abs(start.rows[number].carried))
    if fastest == 0.0:
        return False
    for number in range(region.joint_rows, start.rows.count):
        fastest = max(fastest, abs(start.rows[number].carried))
    for body in system.bodies:
        body.free = body.velocity = Trio(0.0, 0.0, 0.0)
    load_terms(system, start)
    for number in range(start.rows.count):
        constraint = start.rows[number]
        row = load_row(system, constraint, number)
        if constraint.law <= ONE_SIDED and not is_open(region, constraint, number):
            make_rigid(row, constraint)
            row.target = -constraint.carried / fastest
    if not solve(system, sim.control):
        return True
    excess = 0.0
    for body in system.bodies:
        excess += inner(body.velocity * body.mass, body.velocity) - body.mass.x * _HIGHEST_GEAR**2
    return excess > 0.0
