"""The list of pairs that may touch in this step, and the rules for getting on it."""

from gustlab._kernels.constants import NONE, PART_BITS
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.joints.state import is_cut
from gustlab._kernels.lang.access import append, clear
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Bounds, Pair, Strips
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import track
from gustlab._kernels.shapes.state import COMPOUND, DISC, TRACK, Part, Pose
from gustlab._kernels.vectors import dot, lowest, norm, overlap, swapped, unrotate

# Without these limits, n bodies at one point, or all crossing the whole world, make n²/2 pairs.
_MOST_DEEP_OVERLAPS = 10  # of one body: more than the six neighbours that could pull it every way
_MOST_PAIRS_PER_BODY = 64  # ten times as many as a pile has, with six for each body
_PAIRS_ALWAYS_ALLOWED = 40_000  # every pair of 280 bodies
FEW_NEIGHBOURS = 12
"""As many as the bounds of a body in a pile may meet. Only with more can it be crowded."""


@inline
def next_pair(pair: Pair, body: int) -> int:
    return pair.next_a if pair.a == body else pair.next_b


@inline
def part_in(pair: Pair, body: int) -> int:
    """The number of this body's convex part."""
    return pair.parts >> PART_BITS if pair.a == body else pair.parts % (1 << PART_BITS)


@kernel
def _may_overlap(sim: Sim, a: int, b: int) -> bool:
    """Whether a joint between the two lets them, as a hinge does, or welds make them one."""
    if sim.clumps.count and sim.clumps[a] == sim.clumps[b]:
        return True
    row = sim.motions[a].first_joint
    while row != NONE:
        joint = sim.joints[sim.ends[row].joint]
        other = sim.ends[joint.first + joint.last - row].body
        if joint.overlaps and other == b and not is_cut(joint, sim.ends):
            return True
        row = sim.ends[row].next
    return False


@inline
def is_buried(strips: Strips, body: int) -> bool:
    """Whether it lies in the midst of such a cloud that looking for more neighbours is no use."""
    crowded = strips.crowding[body] >= _MOST_DEEP_OVERLAPS
    return crowded & (strips.neighbours[body] > _MOST_PAIRS_PER_BODY)


@inline
def lie_deep(one: Pose, other: Pose) -> bool:
    offset = other.position - one.position
    return dot(offset, offset) < 2.0 * min(thickness(one), thickness(other)) ** 2


@kernel
def is_crowded_out(sim: Sim, a: int, b: int) -> bool:
    """Whether two free bodies have enough others to move out of. If not, count a deep overlap."""
    crowding, neighbours = sim.strips.crowding, sim.strips.neighbours
    if min(crowding[a], crowding[b]) >= _MOST_DEEP_OVERLAPS:
        return True
    one, other = sim.motions[a], sim.motions[b]
    sizes = thickness(one.pose), thickness(other.pose)
    busy = min(neighbours[a], neighbours[b]) > 2 * FEW_NEIGHBOURS and max(sizes) < 2.0 * min(sizes)
    if busy and max(crowding[a], crowding[b]) >= _MOST_DEEP_OVERLAPS:
        return True  # The other is at the cloud's edge, and no floor for it.
    if not lie_deep(one.pose, other.pose) or one.clock != other.clock or sim.surveying:
        return False
    if max(crowding[a], crowding[b]) >= 2 * _MOST_DEEP_OVERLAPS:
        return True
    crowding[a] += 1
    crowding[b] += 1
    return False


@inline
def most_pairs(sim: Sim) -> int:
    return _PAIRS_ALWAYS_ALLOWED + _MOST_PAIRS_PER_BODY * sim.bodies.count


@inline
def add_pairs(sim: Sim, a: int, b: int, anew: bool) -> None:
    """List the parts of two bodies, a < b, unless they are hinged. `anew`: some may be listed."""
    one, other = sim.motions[a], sim.motions[b]
    if one.first_joint != NONE and other.first_joint != NONE and _may_overlap(sim, a, b):
        return
    if one.pose.shape.type == TRACK or other.pose.shape.type == TRACK:
        _add_each_feature(sim, a, b, anew)
    elif one.pose.shape.type == COMPOUND or other.pose.shape.type == COMPOUND:
        _add_each_part(sim, a, b, anew)
    elif not (anew and _is_listed(sim, a, b, 0)):
        _add_pair(sim, a, b, 0)


@kernel
def _add_each_part(sim: Sim, a: int, b: int, anew: bool) -> None:
    one, other = sim.motions[a].pose.shape, sim.motions[b].pose.shape
    moving = not (sim.bounds[a].fixed or sim.bounds[b].fixed)
    if anew and moving and _is_listed(sim, a, b, 0):
        return
    for part_a in range(one.count if one.type == COMPOUND else 1):
        if _may_reach(sim, a, part_a, b):
            for part_b in range(other.count if other.type == COMPOUND else 1):
                parts = part_a << PART_BITS | part_b
                listed = anew and not moving and _is_listed(sim, a, b, parts)
                if not listed and _may_reach(sim, b, part_b, a):
                    _add_pair(sim, a, b, parts)


@kernel
def _add_each_feature(sim: Sim, a: int, b: int, anew: bool) -> None:
    """Of each piece of a track that comes within a rider's bounds."""
    fixed, free = (a, b) if sim.bounds[a].fixed else (b, a)
    pose, rider, bounds = sim.motions[fixed].pose, sim.motions[free].pose.shape, sim.bounds[free]
    middle = unrotate((bounds.low + bounds.high) * 0.5 - pose.position, pose.axis)
    radius, parts = 0.5 * norm(bounds.high - bounds.low) + sim.motions[fixed].sway, rider.count
    for number in range(pose.shape.count):
        piece = sim.outlines.pieces[pose.shape.first + number]
        if track.nearest(piece, middle)[0] > radius:
            continue
        for part in range(parts if rider.type == COMPOUND else 1):
            own = sim.outlines.parts[rider.first + part].shape if rider.type == COMPOUND else rider
            for feature in range(track.CORNER + own.count):
                half = number << track.FEATURE_BITS | feature
                both = half << PART_BITS | part if fixed == a else part << PART_BITS | half
                if anew and feature == track.START and _is_listed(sim, a, b, both):
                    break
                if track.has_feature(piece, feature, rider):
                    _add_pair(sim, a, b, both)


@kernel
def _may_reach(sim: Sim, body: int, part: int, other: int) -> bool:
    """A moving part may get anywhere in its body's bounds. A fixed one stays within its sway."""
    pose = sim.motions[body].pose
    if pose.shape.type != COMPOUND or not sim.bounds[body].fixed:
        return True
    piece = sim.outlines.parts[pose.shape.first + part]
    return _meets(piece, pose, sim.bounds[other], sim.motions[body].sway)


@inline
def _meets(part: Part, pose: Pose, bounds: Bounds, sway: float) -> bool:
    middle = unrotate((bounds.low + bounds.high) * 0.5 - pose.position, pose.axis)
    half, turn = (bounds.high - bounds.low) * 0.5, abs(pose.axis)
    half = turn * half.x + swapped(turn) * half.y + sway
    return overlap(part.low, part.high, middle - half, middle + half)


@inline
def _add_pair(sim: Sim, a: int, b: int, parts: int) -> None:
    row = append(sim.pairs)
    pair, one, other = sim.pairs[row], sim.motions[a], sim.motions[b]
    clear(pair)
    pair.a, pair.b, pair.parts, pair.contact, pair.cached = a, b, parts, NONE, NONE
    pair.next_a, pair.next_b = one.first_pair, other.first_pair
    one.first_pair, other.first_pair = NONE if one.fixed else row, NONE if other.fixed else row


@inline
def _is_listed(sim: Sim, a: int, b: int, parts: int) -> bool:
    return listed_row(sim, a, b, parts) != NONE


@kernel
def listed_row(sim: Sim, a: int, b: int, parts: int) -> int:
    body = a if sim.bounds[b].fixed else b
    row = sim.motions[body].first_pair
    while row != NONE:
        pair = sim.pairs[row]
        if (pair.a == a) & (pair.b == b) & (pair.parts == parts):
            break
        row = next_pair(pair, body)
    return row


@inline
def walls_reached(bounds: Bounds, size: Vec) -> int:
    """A bit for each wall that the bounds reach, in the order of the walls' rows."""
    before, after = bounds.low, size - bounds.high
    room = lowest(before, after)
    if min(room.x, room.y) > 0.0 or bounds.fixed:
        return 0
    return (
        (before.x <= 0.0) | (after.x <= 0.0) << 1 | (before.y <= 0.0) << 2 | (after.y <= 0.0) << 3
    )


@inline
def is_toy_pair(sim: Sim, pair: Pair) -> bool:
    """Whether the beginner's rule stands in for the solvers: it does between free discs."""
    if not sim.environment.toy:
        return False
    a, b = sim.bodies[pair.a], sim.bodies[pair.b]
    return a.shape.type == DISC and b.shape.type == DISC and not (a.fixed or b.fixed)
