"""Notices where a pile's body has tunnelled in a slice: gone through another, or deep into it.

A slice's contacts are those of its start, which foresee nothing of where a hit sends a body. If the
other is a member too, the step needs shorter slices. If it is a free body outside the pile, the
step starts over with it inside. `position_correction.py` sees to fixed bodies.
"""

from gustlab._kernels.constants import NONE, STEP
from gustlab._kernels.contacts import least_gap
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.detours import keep_paired
from gustlab._kernels.geometry.features import closest_features, parts_of
from gustlab._kernels.geometry.pairs import is_toy_pair, next_pair
from gustlab._kernels.geometry.paths import reach, thickness, turning_reach
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.simd import Trio
from gustlab._kernels.pile.groups import adopt_new_pairs
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import axis_of, dot, highest, linear, lowest, norm, trio

Path = tuple[Trio, Trio]
"""A position and angle as the slice began, and their change in it."""


@kernel
def look_for_tunnelling(sim: Sim) -> None:
    """Set the pile's `tunnelled`, and add to its `outsiders`."""
    pile = sim.pile
    for row in pile.members:
        pose, place = sim.motions[row].pose, pile.places[row]
        off = place.linear - pose.position - pose.velocity * pile.duration
        turn = (place.angular - pose.angle - pose.spin * pile.duration) * turning_reach(pose)
        # Two that stray by less get only half way to drawing level with each other.
        if dot(off, off) + turn * turn > (0.5 * thickness(pose)) ** 2 and _has_tunnelled(sim, row):
            pile.loads.tunnelled = True
            break
    adopt_new_pairs(sim)
    for number in pile.borders:
        pair = sim.pairs[number]
        if _sinks_in(sim, pair):
            pile.outsiders[append(pile.outsiders)] = pair.a << 32 | pair.b


@kernel
def _has_tunnelled(sim: Sim, row: int) -> bool:
    pile, motion = sim.pile, sim.motions[row]
    start, end, radius = motion.pose.position, pile.places[row].linear, reach(motion.pose)
    keep_paired(sim, row, lowest(start, end) - radius, highest(start, end) + radius)
    number = motion.first_pair
    while number != NONE:
        pair = sim.pairs[number]
        ours = pile.group[pair.a] == pile.group[pair.b] and not is_toy_pair(sim, pair)
        if ours and _sinks_in(sim, pair):
            return True
        number = next_pair(pair, row)
    return False


@kernel
def _sinks_in(sim: Sim, pair: Pair) -> bool:
    """Whether the thinner gets deeper than half its width at any time, and did not begin so."""
    a, b = sim.motions[pair.a].pose, sim.motions[pair.b].pose
    move_a, move_b = _path_of(sim, pair.a)[1], _path_of(sim, pair.b)[1]
    travel = norm(linear(move_b - move_a)) + abs(move_a.z) * turning_reach(a)
    travel += abs(move_b.z) * turning_reach(b)
    size = min(thickness(a), thickness(b))
    samples = 1 + int(travel / size)
    for sample in range(1, samples + 1):
        if _depth_at(sim, pair, sample / samples) > size:
            return _depth_at(sim, pair, 0.0) <= size
    return False


@kernel
def _path_of(sim: Sim, row: int) -> Path:
    """A body of no pile, or of another, is taken to go straight through the whole step."""
    pile, pose, body = sim.pile, sim.motions[row].pose, sim.bodies[row]
    now = trio(pose.position, pose.angle)
    if pile.group[row] == pile.present:
        return now, trio(pile.places[row].linear, pile.places[row].angular) - now
    start = trio(body.position, body.angle)
    return start + (now - start) * (pile.clock / STEP), (now - start) * (pile.duration / STEP)


@kernel
def _depth_at(sim: Sim, pair: Pair, share: float) -> float:
    """At this share of the slice."""
    poll(sim.control, 1)
    for pose, row in ((sim.probe_a, pair.a), (sim.probe_b, pair.b)):
        start, move = _path_of(sim, row)
        place, pose.shape = start + move * share, sim.motions[row].pose.shape
        pose.position, pose.axis = linear(place), axis_of(place.z)
    one, other = parts_of(sim.outlines, pair.parts, sim.probe_a, sim.probe_b)
    closest_features(sim.outlines.edges, one, other, sim.probe)
    return -least_gap(sim.probe) if sim.probe.count else 0.0
