"""When two bodies on their planned paths next touch, by conservative advancement.

Along a direction that separates them, gap(s) ≥ gap + rate·s + ½·bend·s², where `bend` is a lower
bound of the second derivative. Nothing touches before that parabola's root, so we jump to it and
look again. Without rotation the bound is tight, and a few jumps reach the impact to rounding.
"""

import math

from gustlab._kernels.constants import FACE_OF_B, GRAZE, HOP_SPEED, TOUCH
from gustlab._kernels.contacts import least_gap, point_of
from gustlab._kernels.geometry.manifold import collide, face_of, widest_face
from gustlab._kernels.geometry.paths import parting_speed, place
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import BOX, DISC
from gustlab._kernels.vectors import dot, norm, perp, rotate

_ARRIVED = 1e-8  # m
_MOST_JUMPS = 24  # after which the pair is simply visited, and predicted again


@kernel
def time_of_impact(sim: Sim, pair: Pair, start: float, end: float) -> float:
    """The time at which a point that the plan does not hold closes, or infinity if after `end`."""
    motion_a, motion_b = sim.motions[pair.a], sim.motions[pair.b]
    a, b, contact = sim.probe_a, sim.probe_b, sim.probe
    time = start
    for _ in range(_MOST_JUMPS):
        place(a, motion_a, time)
        place(b, motion_b, time)
        collide(sim, pair, a, b, contact)
        sim.effort += 0.04
        if time > start and _has_arrived(sim, pair):
            return time
        time += _safe_wait(sim, pair, end - time)
        if not time <= end:
            return math.inf
    return time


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


@inline
def _first_root(gap: float, rate: float, bend: float) -> float:
    gap = max(gap, 0.0)
    discriminant = rate * rate - 2.0 * bend * gap
    if rate < 0.0:
        return 2.0 * gap / (math.sqrt(discriminant) - rate) if discriminant >= 0.0 else math.inf
    return (rate + math.sqrt(discriminant)) / -bend if bend < 0.0 else math.inf


@inline
def _top_spin(motion: Motion, spin: float, horizon: float) -> float:
    return (
        abs(spin) + abs(motion.spin_acceleration) * horizon
        if motion.pose.shape.type == BOX
        else 0.0
    )


@kernel
def _safe_wait(sim: Sim, pair: Pair, horizon: float) -> float:
    """A time for which the two probes surely stay apart. `horizon` is as far as it matters."""
    contact = sim.probe
    a, b = sim.probe_a, sim.probe_b
    motion_a, motion_b = sim.motions[pair.a], sim.motions[pair.b]
    normal = contact.normal
    if a.shape.type == DISC and b.shape.type == DISC:
        rate = dot(b.velocity - a.velocity, normal)
        bend = dot(motion_b.acceleration - motion_a.acceleration, normal)
        return _first_root(contact.first.gap, rate, bend)

    # From here on the direction is fixed to box a, and turns with it.
    if a.shape.type == DISC or contact.face == FACE_OF_B:
        a, b, motion_a, motion_b, normal = b, a, motion_b, motion_a, -normal
    offset, velocity = b.position - a.position, b.velocity - a.velocity
    acceleration = motion_b.acceleration - motion_a.acceleration
    spin_a, spin_b = _top_spin(motion_a, a.spin, horizon), _top_spin(motion_b, b.spin, horizon)
    reach = norm(b.shape.half) if b.shape.type == BOX else 0.0
    speed = norm(velocity) + norm(acceleration) * horizon
    distance = norm(offset) + speed * horizon
    bend = dot(acceleration, normal) - spin_a * (horizon * norm(acceleration) + 2.0 * speed)
    bend -= (abs(motion_a.spin_acceleration) + spin_a * spin_a) * distance
    if b.shape.type == DISC:
        rate = dot(velocity - perp(offset) * a.spin, normal)
        return _first_root(contact.first.gap, rate, bend)

    relative_spin = b.spin - a.spin
    relative_turning = abs(motion_b.spin_acceleration - motion_a.spin_acceleration)
    bend -= (relative_turning + (abs(relative_spin) + relative_turning * horizon) ** 2) * reach
    wait = math.inf
    if pair.held:
        point = point_of(contact, pair.held & 1)
        wait = _first_root(point.gap, parting_speed(a, b, point.position, normal), bend)
    else:
        _, height, _ = face_of(a, widest_face(a, b)[1])
        for corner in range(4):
            sides = Vec(1.0 if corner & 1 else -1.0, 1.0 if corner & 2 else -1.0)
            arm = rotate(b.shape.half * sides, b.axis)
            rate = parting_speed(a, b, b.position + arm, normal)
            wait = min(wait, _first_root(dot(offset + arm, normal) - height, rate, bend))
    if contact.count == 0 or least_gap(contact) > TOUCH:
        # A corner may be level with a face and yet beside it: creep on until that is decided.
        fastest = speed + spin_a * norm(a.shape.half) + spin_b * reach
        wait = max(wait, (GRAZE if contact.count == 0 else TOUCH) / fastest)
    return wait
