"""The precise solver's loop. Each body is on a parabola, and an event plans its region anew.

The words, and the way of one contact through these files, are in docs/architecture.md.
"""

import math

from gustlab._kernels.beams import watch
from gustlab._kernels.constants import CALM_SPEED, FIRST_BODY, NONE, SLOP, STEP
from gustlab._kernels.contacts import is_lossless
from gustlab._kernels.control import TooFastError, poll
from gustlab._kernels.crowds import CROWD_STEPS, MOST_LOOPS, is_calm, is_in_swarm, join_crowd
from gustlab._kernels.geometry.detours import encloses, pair_anew
from gustlab._kernels.geometry.pairs import is_toy_pair, most_pairs, next_pair
from gustlab._kernels.geometry.paths import horizon, place, reach, sweep
from gustlab._kernels.geometry.time_of_impact import is_held_fast, time_of_impact
from gustlab._kernels.islands import is_too_busy, island_of, join
from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.precise.accuracy import PHASE
from gustlab._kernels.precise.correction import correct_positions, is_overlapping
from gustlab._kernels.precise.queue import schedule, take_earliest
from gustlab._kernels.precise.readings import read_forces
from gustlab._kernels.precise.region import gather
from gustlab._kernels.precise.substeps import plan_substep
from gustlab._kernels.precise.supports import bear_impacts, hand_over_readings
from gustlab._kernels.precise.timing import any_joint_jumps
from gustlab._kernels.scratch.precise import Precise, Region
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot

# An event's cause, if it is no pair.
_SUBSTEP_ENDS, _BOUNDS_END = -1, -2

_END = STEP * (1.0 - 1e-9)  # What lasts until here lasts the step.
_SUBSTEPS_COVERED = 4.0  # by new bounds, so that they need not be renewed at every visit
_LARGEST_HEAP = 400  # bodies that touch in loops. A direct solve of more takes many steps' time.
_ENDLESS = 2000  # events of one body in a step, besides elastic hits and whole substeps
_STUCK = 20  # of those, that an event counts for if no time has passed since the last
_CUT_SHORT = 0.1 * PHASE  # rad: a substep that got no further was not a whole one


@kernel
def advance_precisely(sim: Sim) -> None:
    """Take all that is awake and not in a crowd to the end of the step, or into a crowd."""
    queue, moving = sim.precise.queue, sim.precise.moving
    queue.count = 0
    for body in moving:
        motion = sim.motions[body]
        if not (motion.piled or motion.visit):
            if not _is_alone(sim, body):
                _visit(sim, body, 0.0)
            elif motion.covered < _END:
                schedule(queue, motion.covered, body, _BOUNDS_END, 0)
    _predict_all(sim)
    while queue.count:
        _take_event(sim)
    for body in moving:
        motion = sim.motions[body]
        if not motion.piled and motion.clock < STEP:
            if motion.bound:
                gather(sim, sim.precise.region, body, STEP)
                read_forces(sim, sim.precise.region)
            else:
                watch(sim, body, STEP)
                place(motion.pose, motion, STEP)
                motion.clock = STEP


@inline
def _take_event(sim: Sim) -> None:
    """An event is stale if its body has had another plan since."""
    time, body, cause, stamp = take_earliest(sim.precise.queue)
    _expect_next_event(sim)
    motion = sim.motions[body]
    if motion.piled:
        return
    if cause == _BOUNDS_END:
        if motion.covered == time:
            _look_further(sim, body, time)
        return
    if cause == _SUBSTEP_ENDS:
        if motion.until != time:
            return
    elif sim.pairs[cause].stamp != stamp:
        return
    elif _meets_moving_crowd(sim, sim.pairs[cause]):
        join_crowd(sim, body)
        return
    if _visit(sim, body, time):
        _predict_region(sim, sim.precise.region, time)


@kernel
def read_precisely(sim: Sim) -> None:
    """Find the forces of this instant, and take no step."""
    region, sim.precise.queue.count = sim.precise.region, 0
    for body in range(FIRST_BODY, sim.bodies.count):
        motion = sim.motions[body]
        unread = motion.until == 0.0 or not motion.visit
        if motion.awake and unread and not (motion.piled or _is_alone(sim, body)):
            gather(sim, region, body, 0.0)
            while _leaves_for_crowd(sim, region) and not motion.piled:
                gather(sim, region, body, 0.0)
            if not motion.piled:
                read_forces(sim, region)
                hand_over_readings(sim, region)
                for member in region.bodies:
                    sim.motions[member].until = math.inf


@kernel
def _visit(sim: Sim, body: int, time: float) -> bool:
    """Bring a body's region to `time`, and plan on from there. False if it has joined a crowd."""
    region, first, hits = sim.precise.region, not sim.motions[body].visit, sim.precise.elastic_hits
    gather(sim, region, body, time)
    if _leaves_for_crowd(sim, region):
        return False
    # A misfit goes over a few steps. A schedule's jump goes at once, by the same short moves.
    jump, before = any_joint_jumps(sim, region, time), math.inf
    misfit = correct_positions(sim, region) if jump or (first and time == 0.0) else 0.0
    while misfit:
        if jump:
            for member in region.bodies:
                sim.motions[member].until = time
                _cover(sim, member, time, False)
        gather(sim, region, body, time)
        if _leaves_for_crowd(sim, region):
            return False
        closer = jump and misfit < before - SLOP
        before, misfit = misfit, correct_positions(sim, region) if closer else 0.0
    failed = not plan_substep(sim, region, time, STEP) or _is_endless(sim.precise, body, hits)
    if failed or _piles_up(sim, region) or (sim.any_crowd and not bear_impacts(sim, region)):
        _start_crowd(sim, region)
        return False
    for member in region.bodies:
        _cover(sim, member, time, region.freed)
        if sim.motions[member].until < _END:
            schedule(sim.precise.queue, sim.motions[member].until, member, _SUBSTEP_ENDS, 0)
    return True


@inline
def _is_endless(precise: Precise, body: int, elastic_hits: int) -> bool:
    """Bodies that wedge each other can make events without end. The pile solver needs none."""
    plan = precise.plans[body]
    if precise.elastic_hits == elastic_hits and plan.elapsed * plan.pace < _CUT_SHORT:
        plan.events += 1 if plan.elapsed > STEP - _END else _STUCK
    return plan.events > _ENDLESS


@kernel
def _start_crowd(sim: Sim, region: Region) -> None:
    """Its bodies stay with the pile solver for a while, and what lands on them joins them."""
    for member in region.bodies:
        sim.islands[member].crowd_steps = CROWD_STEPS
    _join(sim, region, _touching_body(sim, region))


@inline
def _touching_body(sim: Sim, region: Region) -> int:
    if region.touches.count == 0:
        return region.bodies[0]
    pair = sim.pairs[region.touches[0].pair]
    return pair.a if _is_moving(sim, pair.a) else pair.b


@kernel
def _join(sim: Sim, region: Region, seed: int) -> None:
    """A mutual force makes one region of bodies that are far apart. The others go on from here."""
    join_crowd(sim, seed)
    for member in region.bodies:
        motion = sim.motions[member]
        if not motion.piled:
            motion.until = motion.clock
            schedule(sim.precise.queue, motion.clock, member, _SUBSTEP_ENDS, 0)


@kernel
def _leaves_for_crowd(sim: Sim, region: Region) -> bool:
    """It does if it touches a crowd that moves, or is a heap that is too tangled or too large."""
    loops, seed = -region.bodies.count, NONE
    for touch in region.touches:
        pair = sim.pairs[touch.pair]
        if _meets_moving_crowd(sim, pair):
            seed = pair.b if sim.motions[pair.a].piled else pair.a
        loops += _is_moving(sim, pair.a) and _is_moving(sim, pair.b)
    if loops > MOST_LOOPS and is_overlapping(sim, region):
        _start_crowd(sim, region)
        return True
    if loops > MOST_LOOPS and region.bodies.count > _LARGEST_HEAP:
        seed = _touching_body(sim, region)
    if seed != NONE:
        _join(sim, region, seed)
    return seed != NONE


@inline
def _meets_moving_crowd(sim: Sim, pair: Pair) -> bool:
    other = pair.a if sim.motions[pair.a].piled else pair.b
    return sim.motions[other].piled and not is_calm(sim, other)


@kernel
def _piles_up(sim: Sim, region: Region) -> bool:
    """Whether free bodies have come to lie on each other amid many more that are on their way."""
    lasting, body, island = 0, NONE, island_of(sim, region.bodies[0])
    for touch in region.touches:
        contact = sim.contacts[touch.contact]
        if touch.acting and _is_moving(sim, contact.a) and _is_moving(sim, contact.b):
            lasting, body = lasting + (not is_lossless(sim, contact)), contact.a
    if lasting == 0 or region.joints.count:
        return False
    island.effort += lasting
    return is_too_busy(island) or is_in_swarm(sim, body, sim.motions[body].visit)


@inline
def _is_alone(sim: Sim, body: int) -> bool:
    """Whether the free flight that the step began with is surely right until the first event."""
    motion = sim.motions[body]
    if motion.first_joint != NONE or motion.forced or sim.all_forced or sim.environment.toy:
        return False
    row = motion.first_pair
    while row != NONE:
        pair = sim.pairs[row]
        other = sim.motions[pair.a + pair.b - body].pose
        offset = other.position - motion.pose.position
        if dot(offset, offset) < (reach(motion.pose) + reach(other) + CALM_SPEED * STEP) ** 2:
            return False
        row = next_pair(pair, body)
    return True


@kernel
def _cover(sim: Sim, body: int, time: float, freed: bool) -> None:
    """If the body's new path leaves its bounds, or a joint has freed it, find the new pairs."""
    motion, known = sim.motions[body], sim.pairs.count
    motion.covered = STEP if motion.bound else min(STEP, time + horizon(motion))
    if motion.covered < _END:
        schedule(sim.precise.queue, motion.covered, body, _BOUNDS_END, 0)
    low, high = sweep(motion, min(motion.until, motion.covered) - time)
    if encloses(sim.bounds[body], low, high) and not freed:
        return
    if motion.until < _END:
        low, high = sweep(motion, min(STEP - time, _SUBSTEPS_COVERED * (motion.until - time)))
    pair_anew(sim, body, low, high)
    poll(sim.control, 16 * sim.strips.found.count)
    if sim.pairs.count > most_pairs(sim):
        raise TooFastError
    for row in range(known, sim.pairs.count):
        join(sim, sim.pairs[row].a, sim.pairs[row].b)


@kernel
def _look_further(sim: Sim, body: int, time: float) -> None:
    motion, known = sim.motions[body], sim.pairs.count
    watch(sim, body, time)
    place(motion.pose, motion, time)
    motion.clock = time
    _cover(sim, body, time, False)
    for row in range(known, sim.pairs.count):
        _predict(sim, row, time)


@inline
def _predict_all(sim: Sim) -> None:
    for body in sim.precise.moving:
        row = sim.motions[body].first_pair if _is_moving(sim, body) else NONE
        while row != NONE:
            pair = sim.pairs[row]
            if pair.a == body or not _is_moving(sim, pair.a):
                _predict(sim, row, 0.0)
            row = next_pair(pair, body)


@inline
def _expect_next_event(sim: Sim) -> None:
    """In a large gas each event is somewhere else in memory, and would wait for it."""
    queue = sim.precise.queue
    if queue.count and queue[0].cause >= 0:
        pair = sim.pairs[queue[0].cause]
        for body in (pair.a, pair.b):
            prefetch(sim.motions, body)
            prefetch(sim.bodies, body)
            prefetch(sim.islands, body)
            prefetch(sim.bounds, body)
            prefetch(sim.precise.plans, body)
            prefetch(sim.precise.strides, body)


@kernel
def _predict_region(sim: Sim, region: Region, time: float) -> None:
    sim.precise.visit += 1
    for body in region.bodies:
        row = sim.motions[body].first_pair
        while row != NONE:
            pair = sim.pairs[row]
            if pair.visit != sim.precise.visit:
                pair.visit = sim.precise.visit
                _predict(sim, row, time)
            row = next_pair(pair, body)


@inline
def _is_moving(sim: Sim, body: int) -> bool:
    return sim.motions[body].awake and not sim.motions[body].piled


@kernel
def _predict(sim: Sim, row: int, time: float) -> None:
    pair = sim.pairs[row]
    pair.stamp += 1
    if is_toy_pair(sim, pair) or is_held_fast(sim, pair):
        return
    poll(sim.control, 1)
    end = min(sim.motions[pair.a].until, sim.motions[pair.b].until, STEP)
    arrival = time_of_impact(sim, pair, time, end)
    if arrival < _END:
        body = pair.a if _is_moving(sim, pair.a) else pair.b
        schedule(sim.precise.queue, arrival, body, row, pair.stamp)
