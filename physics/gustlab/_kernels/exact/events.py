"""The exact solver's loop: bodies follow parabolas, and each event replans only its region."""

from gustlab._kernels.constants import FIRST_BODY, NONE, STEP
from gustlab._kernels.exact.conclusion import conclude
from gustlab._kernels.exact.impacts import resolve_impacts
from gustlab._kernels.exact.plan import plan
from gustlab._kernels.exact.queue import schedule, take_earliest
from gustlab._kernels.exact.region import gather
from gustlab._kernels.exact.untangle import is_tangled, untangle
from gustlab._kernels.geometry.detours import encloses, pair_anew
from gustlab._kernels.geometry.pairs import is_toy_pair, next_pair
from gustlab._kernels.geometry.paths import place, reach, sweep
from gustlab._kernels.geometry.time_of_impact import time_of_impact
from gustlab._kernels.islands import free_one, island_of, join
from gustlab._kernels.lang.access import prefetch
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import dot

_LOSSLESS_DISCOUNT = 0.1  # on the effort of impacts that the pile solver could only spoil
_VISIT_EFFORT = 0.2
_BOTH_POINTS = 0b11
_AHEAD = 4  # pairs
_CLEARANCE = 1e-3  # m: well beyond any gap that counts as touching
_SUBSTEPS_COVERED = 4.0  # by new bounds, so that they need not be renewed at every visit
_END = STEP * (1.0 - 1e-9)  # A plan that lasts until here lasts the step.


@kernel
def advance_exactly(sim: Sim) -> None:
    """Take each island that is not a pile to the end of the step. One that fails becomes a pile."""
    sim.queue.count = 0
    for body in range(FIRST_BODY, sim.bodies.count):
        motion = sim.motions[body]
        if motion.awake and not motion.planned and not island_of(sim, body).piled:
            if _is_alone(sim, body):
                motion.planned = True
            else:
                _visit(sim, body, 0.0)
    _predict_all(sim)

    while sim.queue.count:
        time, subject, stamp = take_earliest(sim.queue)
        _expect_next_event(sim)
        if subject >= 0:
            body, current = _free_end(sim, subject), sim.pairs[subject].stamp == stamp
        else:
            body, current = -1 - subject, sim.motions[-1 - subject].until == time
        if current and not island_of(sim, body).piled and _visit(sim, body, time):
            _predict_region(sim, time)

    for body in range(FIRST_BODY, sim.bodies.count):
        motion = sim.motions[body]
        if motion.awake and motion.clock < STEP and not island_of(sim, body).piled:
            if motion.bound:
                _visit(sim, body, STEP)
            else:
                motion.drag_change += motion.drag * (STEP - motion.clock)
                place(motion.pose, motion, STEP)
                motion.clock = STEP


@inline
def _predict_all(sim: Sim) -> None:
    for row in range(sim.pairs.count):
        later = sim.pairs[min(row + _AHEAD, sim.pairs.count - 1)]
        prefetch(sim.islands, later.a)
        prefetch(sim.bounds, later.a)
        if not island_of(sim, _free_end(sim, row)).piled:
            prefetch(sim.motions, later.a)
            prefetch(sim.motions, later.b)
            _predict(sim, row, 0.0)


@inline
def _expect_next_event(sim: Sim) -> None:
    """In a large gas each event is somewhere else in memory, and would wait for it."""
    if sim.queue.count and sim.queue[0].subject >= 0:
        pair = sim.pairs[sim.queue[0].subject]
        for body in (pair.a, pair.b):
            prefetch(sim.motions, body)
            prefetch(sim.bodies, body)
            prefetch(sim.islands, body)
            prefetch(sim.bounds, body)


@inline
def _free_end(sim: Sim, row: int) -> int:
    pair = sim.pairs[row]
    return free_one(sim, pair.a, pair.b)


@inline
def _is_alone(sim: Sim, body: int) -> bool:
    """Whether the free flight that the step began with is surely right until the first event."""
    motion, environment = sim.motions[body], sim.environment
    if motion.first_joint != NONE or environment.air_density > 0.0 or environment.toy:
        return False
    row = motion.first_pair
    while row != NONE:
        pair = sim.pairs[row]
        other = sim.motions[pair.a + pair.b - body].pose
        offset = other.position - motion.pose.position
        both = sim.bodies[body].reach + reach(other)
        if dot(offset, offset) < (both + _CLEARANCE) ** 2:
            return False
        row = next_pair(pair, body)
    return True


@kernel
def _visit(sim: Sim, body: int, time: float) -> bool:
    """End the plans of a body's region at `time`, resolve its impacts and make new plans."""
    island = island_of(sim, body)
    sim.effort, sim.lossless, impacts = _VISIT_EFFORT, True, sim.work.impacts
    sim.allowance = island.budget - island.spent
    done = gather(sim, body, time) and conclude(sim)
    if done and time == 0.0 and not sim.motions[body].planned and is_tangled(sim):
        done = untangle(sim) and gather(sim, body, time)
    if done and time < STEP:
        done = resolve_impacts(sim, time) and plan(sim, time)
    out_of_effort = sim.effort >= sim.allowance
    if sim.lossless and sim.work.impacts > impacts:
        sim.effort *= _LOSSLESS_DISCOUNT
    else:
        sim.lossless = False
    island.spent += sim.effort
    if not done or island.spent > island.budget:
        # A solve that failed within the budget is tried again in the next step.
        island.piled, island.gave_up = True, island.spent > island.budget or out_of_effort
        sim.any_piled = True
        return False
    if time < STEP:
        for member in sim.region:
            _cover(sim, member, time)
            if sim.motions[member].until < _END:
                schedule(sim.queue, sim.motions[member].until, -1 - member, 0)
    return True


@kernel
def _cover(sim: Sim, body: int, time: float) -> None:
    """If the body's new path leaves its bounds, find the new pairs."""
    motion, known = sim.motions[body], sim.pairs.count
    low, high = sweep(motion, min(motion.until, STEP) - time)
    if encloses(sim.bounds[body], low, high):
        return
    if motion.until < _END:
        low, high = sweep(motion, min(STEP - time, _SUBSTEPS_COVERED * motion.substep))
    pair_anew(sim, body, low, high)
    for row in range(known, sim.pairs.count):
        join(sim, sim.pairs[row].a, sim.pairs[row].b)


@kernel
def _predict_region(sim: Sim, time: float) -> None:
    sim.visit += 1
    sim.effort = 0.0
    for body in sim.region:
        row = sim.motions[body].first_pair
        while row != NONE:
            pair = sim.pairs[row]
            if pair.visit != sim.visit:
                pair.visit = sim.visit
                _predict(sim, row, time)
            row = next_pair(pair, body)
    island_of(sim, sim.region[0]).spent += sim.effort * (
        _LOSSLESS_DISCOUNT if sim.lossless else 1.0
    )


@kernel
def _predict(sim: Sim, row: int, time: float) -> None:
    pair = sim.pairs[row]
    a, b = sim.motions[pair.a], sim.motions[pair.b]
    pair.stamp += 1
    if not (a.awake or b.awake) or is_toy_pair(sim, pair):
        return
    if pair.held and (pair.held == _BOTH_POINTS or sim.contacts[pair.contact].count == 1):
        return
    arrival = time_of_impact(sim, pair, time, min(a.until, b.until, STEP))
    if arrival < _END:
        schedule(sim.queue, arrival, row, pair.stamp)
