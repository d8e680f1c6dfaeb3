"""Joints that end: when their life is over, or when their force passes `breaks_at`.

That force is the one that the readings show. So a jerk counts as its impulse over a step's length.
"""

import math

from gustlab._kernels.constants import LIFE_SLACK, NONE, STEP
from gustlab._kernels.joints.state import ROWS_AN_ATTACHMENT, Joint, is_cut
from gustlab._kernels.joints.weld import find_clumps
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.precise.assembly import assemble
from gustlab._kernels.rows import ELASTIC, stored_energy
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import linear, norm

_TOO_MUCH = 1.0 + 1e-5  # of `breaks_at`. The direct solver's forces are ten times as exact.


@kernel
def cut_expired(sim: Sim, region: Region) -> None:
    time = sim.motions[region.bodies[0]].clock
    for number in region.joints:
        joint = sim.joints[number]
        if joint.life < time + LIFE_SLACK and not is_cut(joint, sim.ends):
            assemble(sim, region)
            _cut(sim, region, joint, joint.life)


@kernel
def _cut(sim: Sim, region: Region, joint: Joint, time: float) -> None:
    """What its assembled rows hold of energy becomes heat."""
    start = sim.ends[joint.first]
    start.cut_at = time
    if joint.overlaps:
        region.freed = True
        find_clumps(sim.clumps, sim.bodies.count, sim.joints, sim.ends)
    for row in sim.precise.start.rows:
        if row.law == ELASTIC and joint.first <= row.source // ROWS_AN_ATTACHMENT <= joint.last:
            start.heat += stored_energy(row)


@inline
def _is_fragile(sim: Sim, joint: Joint) -> bool:
    return joint.breaks_at < math.inf and not is_cut(joint, sim.ends)


@kernel
def any_fragile(sim: Sim, region: Region) -> bool:
    found = False
    for number in region.joints:
        found |= _is_fragile(sim, sim.joints[number])
    return found


@kernel
def break_overloaded(sim: Sim, region: Region) -> bool:
    """Take the solver's impulses as a step's, and cut the joint that they overload most, if any."""
    _find_loads(sim, region, STEP)
    worst, most = NONE, _TOO_MUCH
    for number in region.joints:
        joint = sim.joints[number]
        if _is_fragile(sim, joint):
            sim.ends[joint.first].strain = strain = _strain(sim, joint)
            if strain > most:
                worst, most = number, strain
    if worst != NONE:
        _cut(sim, region, sim.joints[worst], sim.motions[region.bodies[0]].clock)
    return worst != NONE


@kernel
def time_of_overload(sim: Sim, region: Region, substep: float) -> float:
    """When a force gets too large, if it goes on as from its start to its mean in this substep."""
    _find_loads(sim, region, 0.5 * substep)
    time = math.inf
    for number in region.joints:
        joint = sim.joints[number]
        if _is_fragile(sim, joint):
            start = sim.ends[joint.first].strain
            rise = 2.0 * (_strain(sim, joint) - start)
            if rise > 0.0:
                time = min(time, substep * (_TOO_MUCH - start) / rise)
    return time


@kernel
def _find_loads(sim: Sim, region: Region, duration: float) -> None:
    """The solver's impulses over `duration`, on top of this step's jerks."""
    for number in region.joints:
        for place in range(sim.joints[number].first, sim.joints[number].last + 1):
            end = sim.ends[place]  # In a pile, `force` adds up the mean forces too.
            end.load = Vec(0.0, 0.0) if region.in_pile else end.force
    system = sim.precise.system
    for number in range(region.joint_rows):
        row = system.rows[number]
        for place in range(row.first, row.end):
            term = system.terms[place]
            sim.ends[term.attachment].load += linear(term.jacobian) * (row.impulse / duration)


@kernel
def _strain(sim: Sim, joint: Joint) -> float:
    """Of its most loaded span, which pulls with the sum of the forces on the stops before it."""
    pull, most = Vec(0.0, 0.0), 0.0
    for row in range(joint.first, joint.last):
        pull += sim.ends[row].load
        most = max(most, norm(pull))
    return most / joint.breaks_at if most > 0.0 else 0.0
