"""Brings the contact of a pair in a pile up to date, and decides whether it must be solved.

A contact that is still open is solved too if it may close within the slice: it is speculative,
and acts only once the gap is used up.
"""

from gustlab._kernels.constants import FIRST_BODY, NONE
from gustlab._kernels.contact_state import Contact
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
from gustlab._kernels.geometry.seams import mend_seam
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.bodies import NEAR
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import COMPOUND, Edge, Pose
from gustlab._kernels.vectors import axis_of, cross, dot, norm

# Shares of the thinner body's thickness.
_SLOP = 0.04  # Bodies may sink this far into each other, and must not trip over a seam for it.
_BROAD = 0.3  # Faces that share this much and lie within the slop stay the closest features.

_MOST_JUMPS = 4
HIT_SPEED = 0.25
"""m/s. In a pile a slower approach neither bounces nor counts as a collision: it is the jostling
of bodies that drop by their 3 mm of slop."""

Found = tuple[bool, float, Vec]
"""Whether a contact must be solved, the time into the slice for which its geometry holds, and the
m by which each point closes until then. If that time is not 0, the probes hold the poses."""


@inline
def update_contact(sim: Sim, pair: Pair) -> Found:
    a, b = sim.motions[pair.a].pose, sim.motions[pair.b].pose
    fresh = pair.contact == NONE
    if fresh and pair.cached == NONE and _stay_apart(sim.pile, pair, a, b):
        return False, 0.0, Vec(0.0, 0.0)
    row = append(sim.contacts) if fresh else pair.contact
    contact, before, feature = sim.contacts[row], NONE, NONE
    if fresh or sim.pile.clock == 0.0:
        start_contact(contact, pair)
        before = pair.cached if sim.pile.clock == 0.0 else NONE
    elif contact.count:
        feature = contact.feature

    needed, time, ahead = True, 0.0, Vec(0.0, 0.0)
    edges, (one, other) = sim.outlines.edges, parts_of(sim.outlines, pair.parts, a, b)
    rests = before != NONE and _rests_as_before(edges, one, other, contact, sim.cache[before])
    if not rests:
        find_features(sim, pair, one, other, contact, _SLOP * _size(a, b))
        needed, time, ahead = _look_ahead(sim, pair, one, other, contact)
    if needed and before != NONE:
        feature = recall(sim, contact, before)
    if needed and (rests or is_pressed(contact) or not _is_sliver(edges, one, other, contact)):
        pair.contact = row
        carry_load(contact, feature)
        return True, time, ahead
    contact.count = 0
    release(contact, 0)
    sim.contacts.count -= fresh
    return False, time, ahead


@inline
def _stay_apart(pile: Pile, pair: Pair, a: Pose, b: Pose) -> bool:
    """Whether the circles around both do. In a pile that flies, most pairs are such."""
    between, room = b.position - a.position, pile.inertias[pair.a].leeway
    room, distance = room + pile.inertias[pair.b].leeway, norm(between)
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
    if speeds.x + speeds.y > HIT_SPEED or _widest_gap(old) > _SLOP * size:
        return False
    clip_faces(edges, one, other, contact, old.feature, old.face)
    shared = contact.second.position - contact.first.position
    broad = (contact.count == 2) & (dot(shared, shared) > (_BROAD * size) ** 2)
    return broad & (_widest_gap(contact) <= _SLOP * size)


@inline
def _widest_gap(contact: Contact) -> float:
    return max(abs(contact.first.gap), abs(contact.second.gap))


@inline
def _is_sliver(edges: Table[Edge], one: Placed, other: Placed, contact: Contact) -> bool:
    """Whether two faces share no more than a body that has sunk in meets of its next support."""
    shared = contact.second.position - contact.first.position
    squared = dot(shared, shared)
    narrow = (contact.count == 2) & (squared < (_SLOP * _size(one[0], other[0])) ** 2)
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
    size, gap, time, ahead = _size(a, b), least_gap(contact), 0.0, Vec(0.0, 0.0)
    reach, relative = NEAR * size, b.velocity - a.velocity
    if contact.count == 0:
        return False, time, ahead
    if (gap > reach) | ((gap > 0.0) & (dot(relative, relative) * duration**2 > reach**2)):
        approach = _approach(a, b, contact)
        closing = max(approach.x, approach.y, 0.0)
        # Either body may fall onto the other while that is held still.
        falling = max(dot(sim.motions[pair.a].drive, contact.normal), 0.0)
        falling += max(-dot(sim.motions[pair.b].drive, contact.normal), 0.0)
        most = max(closing, _fastest_closing(a, b, contact.normal)) + falling * duration
        if gap > reach + most * duration:
            return False, time, ahead
        sideways = abs(cross(contact.normal, relative))
        if (gap < closing * duration) & (sideways * gap > closing * reach):
            time = _advance_to_touch(sim, pair, contact, gap / closing)
            a, b = sim.probe_a, sim.probe_b
            one, other = (a, one[1]), (b, other[1])
    if contact.count and (_may_have_seams(sim, pair.a, a) or _may_have_seams(sim, pair.b, b)):
        mend_seam(sim, pair, one, other, contact, _SLOP * size)
    if time:
        ahead = _approach(a, b, contact) * time
    return contact.count > 0, time, ahead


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
        find_features(sim, pair, one, other, contact, _SLOP * _size(a, b))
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
