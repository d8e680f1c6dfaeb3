"""Brings the contact of a pair in a pile up to date, and decides whether it must be solved.

A contact that is still open is solved too if it may close within the slice: it is speculative,
and acts only once the gap is used up.
"""

from typing import Any

from gustlab._kernels.constants import FIRST_BODY, NONE
from gustlab._kernels.contact_state import Contact, Point
from gustlab._kernels.contacts import (
    carry_load,
    is_pressed,
    least_gap,
    recall,
    release,
    start_contact,
)
from gustlab._kernels.geometry.features import (
    Placed,
    clip_faces,
    parts_of,
    shorter_face,
)
from gustlab._kernels.geometry.manifold import find_features
from gustlab._kernels.geometry.paths import parting_speed, thickness
from gustlab._kernels.geometry.quartets import UNSURE
from gustlab._kernels.geometry.seams import mend_seam
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.bodies import NEAR, SAG
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import COMPOUND, Edge, Pose
from gustlab._kernels.vectors import axis_of, cross, dot, norm

_BROAD = 0.3  # of a thickness. Faces that share this much within the sag stay the closest.
_MOST_JUMPS = 4  # of Newton's method. The sweeps close what gap is left.
HIT_SPEED = 0.25
"""m/s. In a pile a slower approach neither bounces nor counts as a collision: it is the jostling
of bodies that drop by 3 mm, the sag of a brick 15 cm high."""

Found = tuple[bool, float]
"""Whether a contact must be solved, and the time into the slice for which its geometry holds."""


@inline
def update_contact(sim: Sim, pair: Pair, sifted: Any) -> Found:
    """`sifted` is what `sieve.py` has found for the pair."""
    fresh, first = pair.contact == NONE, sim.pile.clock == 0.0
    unsure = sifted.count == UNSURE
    if fresh and (_stay_apart(sim, pair) if unsure else sifted.count == 0.0):
        return False, 0.0
    row = append(sim.contacts) if fresh else pair.contact
    contact, feature = sim.contacts[row], NONE
    before = pair.cached if first else NONE
    if fresh | first:
        start_contact(contact, pair)
        if before != NONE:
            feature = recall(sim, contact, before)
    elif contact.count:
        feature = contact.feature

    if unsure:
        needed, time = _search(sim, pair, contact, before)
    else:
        needed, time = sifted.count > 0.0, 0.0
        _copy_geometry(contact, sifted)
    if needed:
        pair.contact = row
        carry_load(contact, feature)
    else:
        contact.count = 0
        release(contact, 0)
        sim.contacts.count -= fresh
    return needed, time


@inline
def _copy_geometry(contact: Contact, sifted: Any) -> None:
    contact.count, contact.feature = int(sifted.count), int(sifted.feature)
    contact.face, contact.normal = int(sifted.face), Vec(sifted.normal.x, sifted.normal.y)
    _copy_point(contact.first, sifted.first)
    _copy_point(contact.second, sifted.second)


@inline
def _copy_point(point: Point, sifted: Any) -> None:
    point.position, point.gap = Vec(sifted.position.x, sifted.position.y), sifted.gap


@kernel
def _search(sim: Sim, pair: Pair, contact: Contact, before: int) -> Found:
    """For parts of any kind. `before` is their row of the cache, if that is still recent."""
    a, b = sim.motions[pair.a].pose, sim.motions[pair.b].pose
    edges, (one, other) = sim.outlines.edges, parts_of(sim.outlines, pair.parts, a, b)
    if before != NONE and _rests_as_before(edges, one, other, contact, sim.cache[before]):
        return True, 0.0
    find_features(sim, pair, one, other, contact, SAG * _size(a, b))
    needed, time = _look_ahead(sim, pair, one, other, contact)
    return needed and (is_pressed(contact) or not _is_sliver(edges, one, other, contact)), time


@inline
def _stay_apart(sim: Sim, pair: Pair) -> bool:
    """Whether the circles around both do. In a pile that flies, most pairs are such."""
    if pair.cached != NONE:
        return False
    pile, a, b = sim.pile, sim.motions[pair.a].pose, sim.motions[pair.b].pose
    between, room = b.position - a.position, pile.bodies[pair.a].leeway + pile.bodies[pair.b].leeway
    distance = norm(between)
    return (distance - room) * distance > _fastest_closing(a, b, between) * pile.duration


@inline
def _fastest_closing(a: Pose, b: Pose, way: Vec) -> float:
    """Of their centres, along a vector from a to b. A hit may stop either, and not the other."""
    return max(dot(a.velocity, way), 0.0) + max(-dot(b.velocity, way), 0.0)


@inline
def _size(a: Pose, b: Pose) -> float:
    return min(thickness(a), thickness(b))


@inline
def _rests_as_before(
    edges: Table[Edge], one: Placed, other: Placed, contact: Contact, old: Contact
) -> bool:
    """Slow parts that still lie flat on the same two faces need no search for others."""
    if old.count != 2:
        return False
    a, b = one[0], other[0]
    size = _size(a, b)
    speeds = abs(b.velocity - a.velocity) + a.shape.half * abs(a.spin) + b.shape.half * abs(b.spin)
    if speeds.x + speeds.y > HIT_SPEED or _widest_gap(old) > SAG * size:
        return False
    clip_faces(edges, one, other, contact, old.feature, old.face)
    shared = contact.second.position - contact.first.position
    broad = (contact.count == 2) & (dot(shared, shared) > (_BROAD * size) ** 2)
    return broad & (_widest_gap(contact) <= SAG * size)


@inline
def _widest_gap(contact: Contact) -> float:
    return max(abs(contact.first.gap), abs(contact.second.gap))


@inline
def _is_sliver(edges: Table[Edge], one: Placed, other: Placed, contact: Contact) -> bool:
    """Whether two faces share no more than a body that has sunk in meets of its next support."""
    shared = contact.second.position - contact.first.position
    squared = dot(shared, shared)
    narrow = (contact.count == 2) & (squared < (SAG * _size(one[0], other[0])) ** 2)
    return narrow and squared < (0.5 * shorter_face(edges, one, other, contact)) ** 2


@inline
def _approach(a: Pose, b: Pose, contact: Contact) -> Vec:
    first = -parting_speed(a, b, contact.first.position, contact.normal)
    if contact.count != 2:
        return Vec(first, 0.0)
    return Vec(first, -parting_speed(a, b, contact.second.position, contact.normal))


@inline
def _look_ahead(sim: Sim, pair: Pair, one: Placed, other: Placed, contact: Contact) -> Found:
    a, b, duration = one[0], other[0], sim.pile.duration
    size, gap, time = _size(a, b), least_gap(contact), 0.0
    near, relative = NEAR * size, b.velocity - a.velocity
    if contact.count == 0:
        return False, time
    if (gap > near) | ((gap > 0.0) & (dot(relative, relative) * duration**2 > near**2)):
        approach = _approach(a, b, contact)
        closing = max(approach.x, approach.y, 0.0)
        # Either body may fall onto the other while that is held still.
        falling = max(dot(sim.motions[pair.a].drive, contact.normal), 0.0)
        falling += max(-dot(sim.motions[pair.b].drive, contact.normal), 0.0)
        most = max(closing, _fastest_closing(a, b, contact.normal)) + falling * duration
        if gap > near + most * duration:
            return False, time
        sideways = abs(cross(contact.normal, relative))
        if (gap < closing * duration) & (sideways * gap > closing * near):
            time = _advance_to_touch(sim, pair, contact, gap / closing)
            a, b = sim.probe_a, sim.probe_b
            one, other = (a, one[1]), (b, other[1])
    if contact.count and (_may_have_seams(sim, pair.a, a) or _may_have_seams(sim, pair.b, b)):
        mend_seam(sim, pair, one, other, contact, SAG * size)
    return contact.count > 0, time


@inline
def _may_have_seams(sim: Sim, body: int, pose: Pose) -> bool:
    return pose.shape.type == COMPOUND or (body >= FIRST_BODY and sim.pile.group[body] < 0)


@kernel
def _advance_to_touch(sim: Sim, pair: Pair, contact: Contact, time: float) -> float:
    """Bodies that pass each other would be stopped by the plane that parts them now.

    So take their geometry from when they touch, or come closest, by Newton's method on the gap.
    """
    a, b = sim.probe_a, sim.probe_b
    for jump in range(_MOST_JUMPS):
        _coast(a, sim.motions[pair.a].pose, time)
        _coast(b, sim.motions[pair.b].pose, time)
        one, other = parts_of(sim.outlines, pair.parts, a, b)
        find_features(sim, pair, one, other, contact, SAG * _size(a, b))
        approach, gap = _approach(a, b, contact), least_gap(contact)
        closing = max(approach.x, approach.y)
        closes = contact.count and 0.0 < gap < closing * (sim.pile.duration - time)
        if not closes or jump == _MOST_JUMPS - 1:
            break
        time += gap / closing
    return time


@inline
def _coast(pose: Pose, start: Pose, time: float) -> None:
    pose.shape, pose.velocity, pose.spin = start.shape, start.velocity, start.spin
    pose.position = start.position + start.velocity * time
    pose.axis = start.axis if is_round(start) else axis_of(start.angle + start.spin * time)
