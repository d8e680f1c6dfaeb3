"""Parts the bodies of a tumbling pile that have ended a step deep in each other.

A slice's contacts are those of its start. So a body that is knocked onto a new path, or spins
fast, may run into a neighbour unseen. Here the bodies that moved are measured again where they have
ended, and pushed apart pair by pair (nonlinear Gauss-Seidel). They keep their velocities, and
collide as the next step begins.
"""

from gustlab._kernels.constants import LONGEST_MOVE, NEGLIGIBLE, NONE
from gustlab._kernels.contacts import least_gap
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.detours import keep_paired
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import is_toy_pair, next_pair
from gustlab._kernels.geometry.paths import sweep, thickness
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.bodies import DEEPEST
from gustlab._kernels.pile.position_correction import stop_at_fixed
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.tables import append_if
from gustlab._kernels.vectors import axis_of, dot, norm, unrotate

_MOST_CHECKS = 64  # of one body. Its shoves have then outweighed any ratio of masses, see `_give`.


@inline
def note_move(sim: Sim, row: int) -> None:
    """Of a body that has its new pose."""
    body, motion = sim.bodies[row], sim.motions[row]
    pose, travel = motion.pose, motion.pose.position - body.position
    turn = (pose.angle - body.angle) * body.reach * (not is_round(pose))
    if dot(travel, travel) + turn * turn > (NEGLIGIBLE * sim.pile.thinnest) ** 2:
        pose.axis = pose.axis if is_round(pose) else axis_of(pose.angle)
        _check_later(sim, row)


@inline
def _check_later(sim: Sim, row: int) -> None:
    append_if(sim.pile.unchecked, row, not sim.motions[row].unchecked)
    sim.motions[row].unchecked = True


@kernel
def untangle(sim: Sim) -> None:
    """Once all bodies have taken their step."""
    for row in sim.pile.unchecked:  # which grows meanwhile
        motion = sim.motions[row]
        motion.unchecked = False
        if motion.pushed and sim.fixed_bodies:
            stop_at_fixed(sim, row)
        if _may_be_checked(motion):
            _check(sim, row)
            motion.checks += 1


@inline
def _may_be_checked(motion: Motion) -> bool:
    """A body that was buried already as the step began moves out over several steps."""
    return (motion.checks < _MOST_CHECKS) & (not motion.buried)


@inline
def _check(sim: Sim, row: int) -> None:
    motion = sim.motions[row]
    low, high = sweep(motion, 0.0)
    keep_paired(sim, row, low, high)
    number = motion.first_pair
    while number != NONE:
        pair = sim.pairs[number]
        other = sim.motions[pair.a + pair.b - row]
        left_to_other = other.unchecked & _may_be_checked(other)
        if other.fixed | _may_lie_deep(motion.pose, other.pose) & (not left_to_other):
            _push_apart(sim, pair)
        number = next_pair(pair, row)


@inline
def _may_lie_deep(a: Pose, b: Pose) -> bool:
    """Whether they do along the line of their centres."""
    between = b.position - a.position
    distance = norm(between)
    extents = _extent(a, between, distance) + _extent(b, between, distance)
    return extents >= distance * (distance + DEEPEST * min(thickness(a), thickness(b)))


@inline
def _extent(pose: Pose, way: Vec, length: float) -> float:
    """How far the box around it reaches along a vector, times that vector's length."""
    boxed = dot(abs(unrotate(way, pose.axis)), pose.shape.half)
    return pose.shape.half.x * length if is_round(pose) else boxed


@kernel
def _push_apart(sim: Sim, pair: Pair) -> None:
    """To half the depth that is allowed, so that the next small push does not undo it."""
    a, b, contact = sim.motions[pair.a], sim.motions[pair.b], sim.probe
    collide(sim, pair, a.pose, b.pose, contact)
    size, depth = min(thickness(a.pose), thickness(b.pose)), -least_gap(contact)
    if contact.count == 0 or depth <= DEEPEST * size or is_toy_pair(sim, pair):
        return
    poll(sim.control, 1)
    of_a, of_b = _give(sim, pair.a), _give(sim, pair.b)
    push = contact.normal * min(depth - 0.5 * DEEPEST * size, LONGEST_MOVE * size)
    for row, give in ((pair.a, -of_a), (pair.b, of_b)):
        if give:
            motion, share = sim.motions[row], give / (of_a + of_b)
            motion.pose.position += push * share
            motion.pushed, motion.shoves = True, motion.shoves + (abs(share) > 0.5)
            _check_later(sim, row)


@inline
def _give(sim: Sim, row: int) -> float:
    """Its inverse mass, unless a joint holds it.

    What is pushed to and fro is jammed. So it counts as twice as heavy with each shove, until even
    a boulder makes way for a grain.
    """
    motion = sim.motions[row]
    free = motion.awake and motion.first_joint == NONE
    return sim.bodies[row].inverse_mass * free * 0.5**motion.shoves
