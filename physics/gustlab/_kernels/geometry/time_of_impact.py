"""When two bodies on their planned paths next touch, by conservative advancement (Mirtich 1996).

Along a direction that separates them, gap(s) ≥ gap + rate·s + ½·bend·s², where `bend` is a lower
bound of the second derivative. Nothing touches before that parabola's root, so we jump to it and
look again. Without rotation the bound is tight, and a few jumps reach the impact to rounding.
"""

import math

from gustlab._kernels.constants import FACE_OF_B, GRAZE, HOP_SPEED, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.features import Placed, faces_of, parts_of
from gustlab._kernels.geometry.manifold import drop_false_touch, find_features
from gustlab._kernels.geometry.paths import parting_speed, place, reach, top_spin
from gustlab._kernels.geometry.tracks import has_track, wait_on_track
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.movers import carry, keeps_parabola
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Edge
from gustlab._kernels.vectors import dot, first_root, norm, perp, rotate, unrotate

_ARRIVED = 1e-8  # m: a hundredth of `SLOP`, and still above the rounding of a place 10 km out
_BOTH_POINTS = 0b11
_MOST_JUMPS = 24  # after which the pair is simply visited, and predicted again


@kernel
def time_of_impact(sim: Sim, pair: Pair, start: float, end: float) -> float:
    """The time at which a point that the plan does not hold closes, or infinity if after `end`."""
    motion_a, motion_b = sim.motions[pair.a], sim.motions[pair.b]
    a, b, contact = sim.probe_a, sim.probe_b, sim.probe
    time = start
    for _ in range(_MOST_JUMPS):
        carry(sim, pair.a, time)
        carry(sim, pair.b, time)
        place(a, motion_a, time)
        place(b, motion_b, time)
        one, other = parts_of(sim.outlines, pair.parts, a, b)
        find_features(sim, pair, one, other, contact, GRAZE)
        arrived = _has_arrived(sim, pair)
        if arrived and contact.count:
            drop_false_touch(sim, pair, one, other, contact)
            arrived = _has_arrived(sim, pair)
        if arrived and time > start:
            return time
        left = end - time
        wait = wait_on_track(sim, pair, left) if has_track(a, b) else _safe_wait(sim, pair, left)
        if sim.movers.count:
            wait = min(wait, keeps_parabola(sim, pair.a), keeps_parabola(sim, pair.b))
        time += wait
        if not time <= end:
            return math.inf
    return time


@inline
def is_held_fast(sim: Sim, pair: Pair) -> bool:
    """Whether the plan holds all that could touch. On a track a piece may still end."""
    if pair.held == 0 or has_track(sim.motions[pair.a].pose, sim.motions[pair.b].pose):
        return False
    return pair.held == _BOTH_POINTS or sim.contacts[pair.contact].count == 1


@inline
def _has_arrived(sim: Sim, pair: Pair) -> bool:
    contact = sim.probe
    if pair.held and contact.feature != sim.contacts[pair.contact].feature:
        return True
    for number in range(contact.count):
        point = point_of(contact, number)
        if point.gap < _ARRIVED and not pair.held >> number & 1:
            speed = parting_speed(sim.probe_a, sim.probe_b, point.position, contact.normal)
            if speed < HOP_SPEED:
                return True
    return False


@kernel
def _safe_wait(sim: Sim, pair: Pair, horizon: float) -> float:
    """A time for which the two probes surely stay apart. `horizon` is as far as it matters."""
    contact, normal = sim.probe, sim.probe.normal
    a, b = sim.probe_a, sim.probe_b
    motion_a, motion_b = sim.motions[pair.a], sim.motions[pair.b]
    if is_round(a) and is_round(b) and contact.count:
        rate = dot(b.velocity - a.velocity, normal)
        bend = dot(motion_b.acceleration - motion_a.acceleration, normal)
        return first_root(contact.first.gap, rate, bend)

    # From here on the direction is fixed to a, and turns with it.
    part_a, part_b = parts_of(sim.outlines, pair.parts, a, b)
    if is_round(a) or contact.face == FACE_OF_B:
        a, b, motion_a, motion_b, normal = b, a, motion_b, motion_a, -normal
        part_a, part_b = part_b, part_a
    offset, velocity = b.position - a.position, b.velocity - a.velocity
    acceleration = motion_b.acceleration - motion_a.acceleration
    spin_a, spin_b = top_spin(motion_a, a.spin, horizon), top_spin(motion_b, b.spin, horizon)
    speed = norm(velocity) + norm(acceleration) * horizon
    distance = norm(offset) + speed * horizon
    bend = dot(acceleration, normal) - spin_a * (horizon * norm(acceleration) + 2.0 * speed)
    bend -= (top_spin(motion_a, 0.0, 1.0) + spin_a * spin_a) * distance
    if is_round(b):
        rate = dot(velocity - perp(offset) * a.spin, normal)
        wait = first_root(contact.first.gap, rate, bend)
    else:
        turning = abs(motion_b.spin_acceleration - motion_a.spin_acceleration)
        spin = abs(b.spin - a.spin) + turning * horizon
        bend -= (turning + spin * spin) * reach(b)
        if pair.held:
            point = point_of(contact, pair.held & 1)
            wait = first_root(point.gap, parting_speed(a, b, point.position, normal), bend)
            wait = min(wait, _tilt_of_next_faces(sim.outlines.edges, part_b, contact) / spin)
        else:
            wait = _wait_for_corners(sim.outlines.edges, part_a, part_b, contact, bend)
    if is_round(b) and contact.count:
        return wait
    # A corner may be level with a face and yet beside it: creep on until that is decided.
    creep = (TOUCH if contact.count else GRAZE) / (speed + spin_a * reach(a) + spin_b * reach(b))
    for number in range(contact.count):
        point = point_of(contact, number)
        if not pair.held >> number & 1:
            rate = parting_speed(a, b, point.position, normal)
            creep = min(creep, first_root(point.gap, rate, bend))
    return max(wait, creep)


@inline
def _tilt_of_next_faces(edges: Table[Edge], part: Placed, contact: Contact) -> float:
    """rad, at least, through which the part must roll before another of its faces lies flat."""
    (pose, shape), incident = part, faces_of(contact.feature, contact.face)[1]
    before = convex.face(edges, shape, (incident + shape.count - 1) % shape.count)[0]
    after = convex.face(edges, shape, (incident + 1) % shape.count)[0]
    down = unrotate(contact.normal if contact.face == FACE_OF_B else -contact.normal, pose.axis)
    return min(norm(before - down), norm(after - down))


@inline
def _wait_for_corners(
    edges: Table[Edge], part: Placed, other: Placed, contact: Contact, bend: float
) -> float:
    """Until the first of the other's corners may reach the line of the reference face."""
    (a, shape), (b, other_shape) = part, other
    normal, height, _, _ = convex.face(edges, shape, faces_of(contact.feature, contact.face)[0])
    normal, wait = rotate(normal, a.axis), math.inf
    for number in range(other_shape.count):
        outward, depth, start, _ = convex.face(edges, other_shape, number)
        arm = rotate(rotate(Vec(depth, start), outward), b.axis)
        gap = dot(b.position - a.position + arm, normal) - height
        wait = min(wait, first_root(gap, parting_speed(a, b, b.position + arm, normal), bend))
    return wait
