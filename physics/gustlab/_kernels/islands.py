"""Islands: bodies that may affect each other in this step. Each goes to one solver.

The exact solver gets every island that it can afford. A body earns effort each step and saves
what it does not use, so a burst of impacts is paid for, while the mean cost stays bounded.
"""

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.moving import Island
from gustlab._kernels.scratch.sim import Sim

# Effort is in µs of a typical core, estimated from counts and never read from a clock.
_WORLD_INCOME = 42.0  # shared by all awake bodies: what makes a small world exact throughout
_ISLAND_INCOME = 12.0  # for each island, until they would together pass...
_ALL_ISLANDS_INCOME = 200.0
_BODY_INCOME = 0.4
_JOINT_INCOME = 1.5
_FEW_JOINTS = 20.0
_LARGEST_BURST = 8000.0
_ADVANCE = 4.0  # steps of income that an island may spend beyond its savings
FULL_CREDIT = 140.0  # steps of income
_LEAST_CREDIT = 10.0
_CROWD = 40  # bodies, beyond which less may be saved
BENCH_STEPS = 30.0  # that an island spends in the pile solver once it has run out
_MOST_PRESSED = 64  # load-bearing contacts between free bodies; more make a pile


@inline
def root_of(sim: Sim, body: int) -> int:
    islands = sim.islands
    while islands[body].parent != body:
        islands[body].parent = islands[islands[body].parent].parent
        body = islands[body].parent
    return body


@inline
def island_of(sim: Sim, body: int) -> Island:
    return sim.islands[root_of(sim, body)]


@inline
def free_one(sim: Sim, a: int, b: int) -> int:
    """Of two tied bodies, one that is not fixed, and so stands for both."""
    return b if sim.bounds[a].fixed else a


@inline
def start_island(sim: Sim, row: int) -> None:
    island, body = sim.islands[row], sim.bodies[row]
    clear(island)
    island.parent, island.bodies, island.awake = row, 1, not (body.fixed or body.asleep)
    island.credit, island.benched = body.credit, body.benched


@inline
def join(sim: Sim, a: int, b: int) -> None:
    """Put two bodies on one island. Fixed bodies pass nothing on, so they join none."""
    if sim.bounds[a].fixed or sim.bounds[b].fixed:
        return
    a, b = root_of(sim, a), root_of(sim, b)
    if a != b:
        _absorb(sim, a, b)


@kernel
def _absorb(sim: Sim, a: int, b: int) -> None:
    if sim.islands[a].bodies < sim.islands[b].bodies:
        a, b = b, a
    large, small = sim.islands[a], sim.islands[b]
    small.parent = a
    large.bodies += small.bodies
    large.joints += small.joints
    large.pressed += small.pressed
    large.credit += small.credit
    large.benched += small.benched
    large.income += small.income
    large.budget += small.budget
    large.spent += small.spent
    large.awake |= small.awake
    large.piled |= small.piled
    large.gave_up |= small.gave_up


@kernel
def form_islands(sim: Sim, awake_bodies: int) -> None:
    for pair in sim.pairs:
        join(sim, pair.a, pair.b)
    for joint in sim.joints:
        join(sim, joint.a, joint.b)
        island_of(sim, free_one(sim, joint.a, joint.b)).joints += 1
    # In a crowd every body's savings would be spent at once, when the crowd lands.
    crowd_credit = max(_LEAST_CREDIT, FULL_CREDIT * _CROWD / awake_bodies)
    sim.any_exact, sim.any_piled = False, False
    for row in range(FIRST_BODY, sim.bodies.count):
        island = sim.islands[row]
        if island.parent == row and not sim.bounds[row].fixed:
            island.income = _income_of(sim, island, min(island.bodies / awake_bodies, 1.0))
            most_credit = FULL_CREDIT if island.joints else crowd_credit
            saved = island.income * min(island.credit / island.bodies, most_credit)
            island.budget = min(saved, _LARGEST_BURST) + _ADVANCE * island.income
            benched = island.benched > 0.5 * island.bodies
            island.piled = benched or island.pressed > _MOST_PRESSED
            sim.any_exact |= island.awake and not island.piled
            sim.any_piled |= island.piled


@inline
def _income_of(sim: Sim, island: Island, share: float) -> float:
    """`share` is the island's part of the awake bodies."""
    own = _ALL_ISLANDS_INCOME * share
    if island.joints:
        # The machines of a small world share one island's income, so that the world stays cheap.
        machines = max(sim.joints.count / _FEW_JOINTS, 1.0) ** 3
        own = _ISLAND_INCOME * machines * island.joints / sim.joints.count
    own = min(own, _ISLAND_INCOME) + _BODY_INCOME * island.bodies + _JOINT_INCOME * island.joints
    return max(own, _WORLD_INCOME * share)
