"""Islands: bodies that may affect each other in this step. They fall asleep together."""

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.lang.access import clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.moving import Island
from gustlab._kernels.scratch.sim import Sim

_LARGE = 32  # bodies. A smaller island is followed however busy it is.
_MOST_EFFORT = 2000  # about 10 ms of a step


@inline
def root_of(sim: Sim, body: int) -> int:
    """Mostly the body's parent, and then the loop's branch is the same for a root and a leaf."""
    islands, root = sim.islands, sim.islands[body].parent
    while islands[root].parent != root:
        root = islands[body].parent = islands[root].parent
    return root


@inline
def island_of(sim: Sim, body: int) -> Island:
    return sim.islands[root_of(sim, body)]


@inline
def start_island(island: Island, row: int, awake: bool) -> None:
    clear(island)
    island.parent, island.bodies, island.awake = row, 1, awake


@inline
def is_too_busy(island: Island) -> bool:
    """Whether so many bodies knock and rub on each other so often that they are a crowd."""
    return island.bodies > _LARGE and island.effort > _MOST_EFFORT + 4 * island.bodies


@inline
def join(sim: Sim, a: int, b: int) -> None:
    """Put two bodies on one island. Fixed bodies pass nothing on, so they join none."""
    a, b = root_of(sim, a), root_of(sim, b)
    if (a != b) & (min(sim.islands[a].inverse_mass, sim.islands[b].inverse_mass) > 0.0):
        _absorb(sim, a, b)


@inline
def _absorb(sim: Sim, a: int, b: int) -> None:
    if sim.islands[a].bodies < sim.islands[b].bodies:
        a, b = b, a
    large, small = sim.islands[a], sim.islands[b]
    small.parent = a
    large.bodies += small.bodies
    large.loops += small.loops
    large.recent_members += small.recent_members
    large.movers += small.movers
    large.effort += small.effort
    large.awake |= small.awake


@kernel
def form_islands(sim: Sim) -> None:
    for pair in sim.pairs:
        join(sim, pair.a, pair.b)
    for joint in sim.joints:
        free = sim.ends[joint.first].body
        for end in range(joint.first + 1, joint.last + 1):
            free = sim.ends[end].body if sim.bounds[free].fixed else free
            join(sim, free, sim.ends[end].body)
    if sim.mutual:
        free = FIRST_BODY
        for row in range(FIRST_BODY, sim.bodies.count):
            free = row if sim.bounds[free].fixed else free
            join(sim, free, row)
