"""The list of pairs that may touch in this step, and the rules for getting on it."""

from gustlab._kernels.constants import FIRST_WALL, HINGE, NONE
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import DISC
from gustlab._kernels.vectors import dot, lowest

# Without these limits, n bodies at one point, or all crossing the whole world, make n²/2 pairs.
_MOST_DEEP_OVERLAPS = 10
_MOST_PAIRS_PER_BODY = 64
_PAIRS_ALWAYS_ALLOWED = 40_000


@inline
def next_pair(pair: Pair, body: int) -> int:
    return pair.next_a if pair.a == body else pair.next_b


@inline
def next_joint(sim: Sim, end: int) -> int:
    """The entry after this one in a body's list of joint ends."""
    link = sim.links[end >> 1]
    return link.next_b if end & 1 else link.next_a


@kernel
def _hinged(sim: Sim, a: int, b: int) -> bool:
    end = sim.motions[a].first_joint
    while end != NONE:
        joint = sim.joints[end >> 1]
        if joint.type == HINGE and (joint.a if end & 1 else joint.b) == b:
            return True
        end = next_joint(sim, end)
    return False


@kernel
def _crowded_out(sim: Sim, a: int, b: int) -> bool:
    """Count a deep overlap against both bodies, unless they have enough to move away from."""
    crowding = sim.strips.crowding
    if min(crowding[a], crowding[b]) >= _MOST_DEEP_OVERLAPS:
        return True
    if max(crowding[a], crowding[b]) >= 2 * _MOST_DEEP_OVERLAPS:
        return True
    crowding[a] += 1
    crowding[b] += 1
    return False


@inline
def add_pair(sim: Sim, one: int, other: int) -> None:
    """List the pair, unless it is hinged, or is of free bodies and beyond the limits above."""
    a, b = min(one, other), max(one, other)
    motion_a, motion_b = sim.motions[a], sim.motions[b]
    fixed_a, fixed_b = sim.bounds[a].fixed, sim.bounds[b].fixed
    if motion_a.first_joint != NONE and motion_b.first_joint != NONE and _hinged(sim, a, b):
        return
    if not (fixed_a or fixed_b):
        if sim.pairs.count > _PAIRS_ALWAYS_ALLOWED + _MOST_PAIRS_PER_BODY * sim.bodies.count:
            return
        pose_a, pose_b = motion_a.pose, motion_b.pose
        offset = pose_b.position - pose_a.position
        size = min(thickness(pose_a), thickness(pose_b))
        deep = dot(offset, offset) < 2.0 * size * size and motion_a.clock == motion_b.clock
        if deep and not sim.surveying and _crowded_out(sim, a, b):
            return
    row = append(sim.pairs)
    pair = sim.pairs[row]
    pair.a, pair.b, pair.contact, pair.stamp, pair.visit, pair.held = a, b, NONE, 0, 0, 0
    pair.parts = 0
    pair.next_a, pair.next_b = motion_a.first_pair, motion_b.first_pair
    if not fixed_a:
        motion_a.first_pair = row
    if not fixed_b:
        motion_b.first_pair = row


@inline
def are_paired(sim: Sim, body: int, other: int) -> bool:
    row = sim.motions[body].first_pair
    while row != NONE:
        pair = sim.pairs[row]
        if pair.a + pair.b - body == other:
            return True
        row = next_pair(pair, body)
    return False


@inline
def add_wall_pairs(sim: Sim, body: int) -> None:
    bounds = sim.bounds[body]
    room = lowest(bounds.low, sim.environment.size - bounds.high)
    if min(room.x, room.y) <= 0.0 and not bounds.fixed:
        _pair_with_walls(sim, body)


@kernel
def _pair_with_walls(sim: Sim, body: int) -> None:
    bounds, size = sim.bounds[body], sim.environment.size
    room = (bounds.low.x, size.x - bounds.high.x, bounds.low.y, size.y - bounds.high.y)
    for side in range(4):
        if room[side] <= 0.0 and not are_paired(sim, body, FIRST_WALL + side):
            add_pair(sim, FIRST_WALL + side, body)


@inline
def is_toy_pair(sim: Sim, pair: Pair) -> bool:
    """Whether the beginner's rule stands in for the solvers: it does between free discs."""
    if not sim.environment.toy:
        return False
    a, b = sim.bodies[pair.a], sim.bodies[pair.b]
    return a.shape.type == DISC and b.shape.type == DISC and not (a.fixed or b.fixed)
