"""Plans a region's next substep: as long as accuracy allows, up to the next jump of a force."""

import math

from gustlab._kernels.constants import STEP, STILL_SPEED
from gustlab._kernels.control import give_up
from gustlab._kernels.geometry.manifold import time_to_corner
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.precise.accuracy import PHASE, STRAIGHT, phase_of, time_of_switch
from gustlab._kernels.precise.assembly import assemble, keep_forces, tally_impulses
from gustlab._kernels.precise.breaking import (
    any_fragile,
    break_overloaded,
    cut_expired,
    time_of_overload,
)
from gustlab._kernels.precise.heat import plan_heat
from gustlab._kernels.precise.impacts import hold_contacts, is_yanked, resolve_impacts
from gustlab._kernels.precise.locks import stop_locked_motion
from gustlab._kernels.precise.midpoint import integrate
from gustlab._kernels.precise.projection import project_velocities
from gustlab._kernels.precise.readings import solve_instant
from gustlab._kernels.precise.stalls import may_be_driven, stall_if_blocked
from gustlab._kernels.precise.timing import next_change
from gustlab._kernels.rows import ELASTIC, ONE_SIDED
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import linear

_LONGEST = 1.5 * PHASE  # that is accepted, so that a quickening motion is not tried twice each time
_CALMING = 0.8  # of the pace, that is kept for a substep: a swing is slow only at its turning point
_MOST_FAILURES = 8  # to find any forces, each of which quarters the substep
_MOST_TRIES = 40  # those, and 30 halvings towards a switch or a break: down to 1e-9 of a step
_LOCK_TEST_PHASE = 500 * PHASE  # rad in a step, after each of which the joints are tried for a lock
_SHORTEST_TO_CORNER = STEP / 512  # In this, what has just passed a corner falls 5 nm on Earth.
_LATE_BREAK = 1e-3  # of a substep: so long after passing its limit, a joint surely breaks


@kernel
def plan_substep(sim: Sim, region: Region, time: float, end: float) -> bool:
    """Resolve the region's impacts, and give each body its next path. False if there is none."""
    if region.joints.count:
        cut_expired(sim, region)
        if may_be_driven(sim, region):
            stall_if_blocked(sim, region)
    if not _take_impacts(sim, region, time, False):
        return False
    if not (hold_contacts(sim, region) or region.joints.count or region.has_forces):
        for row in region.bodies:
            _fly(sim, row)
        return True
    corner, sine_pace = next_change(sim, region, time)
    end = min(end, corner)
    assemble(sim, region)
    if is_yanked(sim.precise, region):
        if not _take_impacts(sim, region, time, True):
            return False
        hold_contacts(sim, region)
        assemble(sim, region)
    overloaded = any_fragile(sim, region)
    while overloaded:
        solve_instant(sim, region)
        overloaded = break_overloaded(sim, region)
        assemble(sim, region)
    plan = sim.precise.plans[region.bodies[0]]
    if plan.phase > plan.lock_tests * _LOCK_TEST_PHASE + _LOCK_TEST_PHASE:
        plan.lock_tests += 1
        stop_locked_motion(sim, region)
    substep = _find_substep(sim, region, end - time, sine_pace)
    if substep == 0.0:
        stop_locked_motion(sim, region)
        substep = _find_substep(sim, region, end - time, sine_pace)
    if substep > 0.0:
        adopt_substep(sim, region, substep, end if substep == end - time else time + substep)
    return substep > 0.0


@inline
def _take_impacts(sim: Sim, region: Region, time: float, yanked: bool) -> bool:
    """Joints that do not fit may have been drawn into a lock, where no impulse is large enough."""
    if resolve_impacts(sim, region, time, yanked):
        return True
    if not sim.precise.plans[region.bodies[0]].misfit:
        return False
    stop_locked_motion(sim, region)
    return resolve_impacts(sim, region, time, yanked)


@inline
def _fly(sim: Sim, row: int) -> None:
    motion, plan = sim.motions[row], sim.precise.plans[row]
    motion.acceleration, motion.spin_acceleration = linear(plan.drive), plan.drive.z
    motion.bound, motion.until, plan.curved, plan.pace = False, math.inf, False, 0.0


@kernel
def _find_substep(sim: Sim, region: Region, left: float, pace: float) -> float:
    """Try substeps until one is accurate and holds no jump. Returns its length, or 0."""
    for row in region.bodies:
        pace = max(pace, sim.precise.plans[row].pace)
    misfit = sim.precise.plans[region.bodies[0]].misfit
    substep = min(_fit(pace, left, misfit), _time_to_corners(sim, region))
    slipping, failures, fragile, late = True, 0, any_fragile(sim, region), _LATE_BREAK * substep
    for _ in range(_MOST_TRIES):
        if not integrate(sim, region, substep, slipping):
            failures += 1
            if failures > _MOST_FAILURES:
                break
            _forget_loads(sim, region)
            substep, slipping = 0.25 * substep, failures < 2
            continue
        phase = phase_of(sim.precise, region, substep, sim.control)
        if phase > _LONGEST:
            pace = phase / substep
            substep, slipping = min(_fit(pace, left, misfit), substep), failures < 2
            continue
        switch = time_of_switch(sim.precise, region, substep, slipping)
        if switch <= substep:
            substep, slipping = switch, False
            continue
        overload = time_of_overload(sim, region, substep) if fragile else math.inf
        if 0.75 * overload + 2.0 * late < substep:  # That time is an estimate: go half of the way.
            substep = 0.5 * overload + late
            continue
        # A substep that had to be shortened to find any forces says how fast they change.
        pace = max(phase / substep, _CALMING * (PHASE / substep if failures else pace))
        for row in region.bodies:
            sim.precise.plans[row].pace = pace
            sim.precise.plans[row].elusive = failures > 0 and region.joints.count > 1
        sim.precise.phase = phase
        return substep
    return 0.0


@inline
def _forget_loads(sim: Sim, region: Region) -> None:
    """Redundant joints can strain against each other, and a first guess would hand that on."""
    for number in range(region.joint_rows):
        sim.precise.loads[sim.precise.start.rows[number].source] = 0.0


@inline
def _fit(pace: float, left: float, misfit: bool) -> float:
    """The substep for this pace, such that a whole number of them ends with the step."""
    if left * pace > 1e12:  # far beyond `MAX_SUBSTEPS`, and still an integer
        give_up(misfit)
    # A tenth of a substep too much is no reason for another.
    return left / max(math.ceil(left * pace / PHASE - 0.1), 1)


@inline
def _time_to_corners(sim: Sim, region: Region) -> float:
    time = math.inf
    for touch in region.touches:
        if touch.acting:
            contact = sim.contacts[touch.contact]
            a, b = sim.motions[contact.a].pose, sim.motions[contact.b].pose
            time = min(time, time_to_corner(sim, contact, a, b))
    return max(time, _SHORTEST_TO_CORNER)


@kernel
def adopt_substep(sim: Sim, region: Region, substep: float, until: float) -> None:
    """Put the bodies on the parabolas that end where the substep just integrated does."""
    precise, half = sim.precise, 0.5 * substep
    curved = precise.phase > STRAIGHT or region.has_forces
    for number in range(precise.start.rows.count):
        constraint = precise.start.rows[number]
        hopping = constraint.law == ONE_SIDED and abs(constraint.rate) > STILL_SPEED
        curved |= hopping or constraint.law == ELASTIC
        curved |= constraint.carried != precise.mean.rows[number].carried
    keep_forces(sim, region, half)
    plan_heat(precise, region, substep)
    sim.work.substeps += 1
    if region.in_pile:  # Its readings are means, as the pile's are.
        tally_impulses(sim, region, 2.0)
    for row in region.bodies:
        motion, plan, stride = sim.motions[row], precise.plans[row], precise.strides[row]
        motion.acceleration = (linear(stride.velocity) - motion.pose.velocity) / half
        motion.spin_acceleration = (stride.velocity.z * stride.gearing - motion.pose.spin) / half
        motion.bound, motion.until, plan.curved, plan.substep = True, until, curved, substep
    if curved:
        if project_velocities(sim, region) and region.in_pile:
            tally_impulses(sim, region, 1.0)
        for row in region.bodies:
            precise.plans[row].end_velocity = precise.system.bodies[
                precise.strides[row].slot
            ].velocity
