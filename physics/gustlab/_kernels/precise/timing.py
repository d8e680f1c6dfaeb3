"""What changes by the clock. A substep ends at each corner of a schedule, and follows each sine."""

import math

from gustlab._kernels.joints.state import is_cut
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.movers import is_mover
from gustlab._kernels.schedule import (
    Schedule,
    is_constant,
    jumps_at,
    next_corner,
    pace_at,
    set_clock,
)
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.state import run_time

Change = tuple[float, float]
"""The run's time of the next corner, and the rad/s of the fastest sine or slope."""


@kernel
def next_change(sim: Sim, region: Region, time: float) -> Change:
    """Of all that is timed and acts on the region. Both times are those within the step."""
    set_clock(sim.clock, run_time(sim.environment, time), False)
    change = math.inf, 0.0
    if region.has_forces:
        for force in sim.forces:
            if sim.motions[force.body].visit == sim.motions[region.bodies[0]].visit:
                change = _with_schedule(sim, change, force.schedule)
    if sim.movers.count:
        change = _with_movers(sim, region, change)
    ending = math.inf
    for number in region.joints:
        joint = sim.joints[number]
        if not is_cut(joint, sim.ends):
            ending = min(ending, joint.life)
            if not is_constant(joint.schedule):
                change = _with_schedule(sim, change, joint.schedule)
    return min(ending, time + (change[0] - sim.clock.start)), change[1]


@inline
def any_joint_jumps(sim: Sim, region: Region, time: float) -> bool:
    jumps = False
    for number in region.joints:
        if sim.joints[number].schedule.count:
            set_clock(sim.clock, run_time(sim.environment, time), False)
            jumps |= jumps_at(sim.clock, sim.joints[number].schedule, sim.clock.start)
    return jumps


@inline
def _with_schedule(sim: Sim, change: Change, schedule: Schedule) -> Change:
    corner = next_corner(sim.clock, schedule, sim.clock.start)
    return min(change[0], corner), max(change[1], pace_at(sim.clock, schedule, sim.clock.start))


@kernel
def _with_movers(sim: Sim, region: Region, change: Change) -> Change:
    for touch in region.touches:
        for row in (sim.contacts[touch.contact].a, sim.contacts[touch.contact].b):
            change = _with_mover(sim, change, row, not is_round(sim.motions[row].pose))
    for number in region.joints:
        for end in range(sim.joints[number].first, sim.joints[number].last + 1):
            change = _with_mover(sim, change, sim.ends[end].body, True)
    if sim.mutual:
        for row in sim.movers:
            change = _with_mover(sim, change, row, False)
    return change


@inline
def _with_mover(sim: Sim, change: Change, row: int, levered: bool) -> Change:
    body = sim.bodies[row]
    if not is_mover(body):
        return change
    corner, pace = _with_schedule(sim, change, body.schedule)
    return corner, max(pace, abs(body.drift.z) * body.peak_factor * levered)
