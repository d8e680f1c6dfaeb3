"""Brings the contact of a pair in a pile up to date, and decides whether it must be solved."""

from gustlab._kernels.constants import NONE
from gustlab._kernels.contact_cache import cached_row, recall
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import (
    carry_load,
    is_pressed,
    least_gap,
    release,
    start_contact,
)
from gustlab._kernels.geometry.features import clip_faces, closest_features, parts_of
from gustlab._kernels.geometry.paths import parting_speed, thickness
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import Pose
from gustlab._kernels.vectors import dot

_REACH = 0.1  # of the thinner body: a contact this near is solved, in case it is pushed shut
_NEGLIGIBLE = 0.02  # of the thinner body: so little excess overlap is left as it is
_SEAM = 0.04  # of the thinner body. Boxes sink a little here, and must not trip on a neighbour.
_FLAT = 0.05  # of the thinner body: the largest gap or overlap of two faces that lie flat...
_BROAD = 0.3  # and the least that they share
_HANDOVER = 0.05  # of the thinner body, in a step
CRUSHED = 0.3
"""Of a body's thickness. With less overlap and less travel, its centre stays out of the other."""
HIT_SPEED = 0.25
"""m/s. In a pile, a slower approach neither bounces nor counts as a collision."""


@inline
def renew_contact(sim: Sim, pair: Pair) -> tuple[bool, float, float]:
    """Whether it must be solved, and the m/s at which its two points approach if that is a hit."""
    a, b = sim.motions[pair.a].pose, sim.motions[pair.b].pose
    size = min(thickness(a), thickness(b))
    fresh = pair.contact == NONE
    row = append(sim.contacts) if fresh else pair.contact
    contact, before, feature = sim.contacts[row], NONE, NONE
    if fresh or sim.pile.clock == 0.0:
        start_contact(contact, pair)
        before = cached_row(sim, pair)
    elif contact.count:
        feature = contact.feature

    first, second = 0.0, 0.0
    if before == NONE or not _rests_as_before(sim, a, b, contact, sim.cache[before]):
        one, other = parts_of(sim.outlines, pair.parts, a, b)
        closest_features(sim.outlines.edges, one, other, contact)
        first = -parting_speed(a, b, contact.first.position, contact.normal)
        if contact.count == 2:
            second = -parting_speed(a, b, contact.second.position, contact.normal)
        closing = max(first, second, 0.0) + _falling(sim, contact)
        if contact.count == 0 or least_gap(contact) > _REACH * size + sim.pile.duration * closing:
            _drop(sim, contact, fresh)
            return False, 0.0, 0.0
    if before != NONE:
        feature = recall(sim, contact, before)
    if _is_seam(contact, size):
        _drop(sim, contact, fresh)
        return False, 0.0, 0.0

    pair.contact = row
    carry_load(contact, feature)
    if _update_excess(sim, contact, feature != NONE, size):
        sim.pile.overlapping[append(sim.pile.overlapping)] = row
    return True, first, second


@inline
def _drop(sim: Sim, contact: Contact, fresh: bool) -> None:
    contact.count, contact.excess, contact.squeeze = 0, 0.0, 0.0
    release(contact, 0)
    sim.contacts.count -= fresh


@inline
def _rests_as_before(sim: Sim, a: Pose, b: Pose, contact: Contact, old: Contact) -> bool:
    """Slow boxes that still lie flat on the same two faces need no search for others."""
    if old.count != 2:
        return False
    size = min(thickness(a), thickness(b))
    speeds = abs(b.velocity - a.velocity) + a.shape.half * abs(a.spin) + b.shape.half * abs(b.spin)
    if speeds.x + speeds.y > HIT_SPEED or _widest_gap(old) > _FLAT * size:
        return False
    one, other = parts_of(sim.outlines, old.parts, a, b)
    clip_faces(sim.outlines.edges, one, other, contact, old.feature, old.face)
    shared = contact.second.position - contact.first.position
    broad = (contact.count == 2) & (dot(shared, shared) > (_BROAD * size) ** 2)
    return broad & (_widest_gap(contact) <= _FLAT * size)


@inline
def _widest_gap(contact: Contact) -> float:
    return max(abs(contact.first.gap), abs(contact.second.gap))


@inline
def _is_seam(contact: Contact, size: float) -> bool:
    shared = contact.second.position - contact.first.position
    narrow = (contact.count == 2) & (dot(shared, shared) < (_SEAM * size) ** 2)
    return narrow and not is_pressed(contact)


@inline
def _update_excess(sim: Sim, contact: Contact, known: bool, size: float) -> bool:
    """Split the overlap between the contact's spring and its excess. True if bodies must be moved.

    A spring would throw free bodies apart, so overlap that no load caused is excess. Under a load
    only a spring can lift what lies above, so there the excess is handed over bit by bit.
    """
    overlap = -least_gap(contact)
    if overlap <= 0.0:
        contact.excess = 0.0
        return False
    if overlap > CRUSHED * size:
        sim.motions[contact.a].crushed, sim.motions[contact.b].crushed = True, True
    shifted = sim.bodies[contact.a].shifted or sim.bodies[contact.b].shifted
    if not known or (shifted and sim.pile.clock == 0.0):
        contact.excess = max(overlap - contact.squeeze, 0.0)
    if is_pressed(contact):
        contact.excess = max(min(contact.excess, overlap) - _HANDOVER * size, 0.0)
        return False
    contact.excess = min(contact.excess, overlap)
    return contact.excess > _NEGLIGIBLE * size


@inline
def _falling(sim: Sim, contact: Contact) -> float:
    """The speed that either body gains in a slice, in case the other is held still."""
    a, b = sim.motions[contact.a].drive, sim.motions[contact.b].drive
    return sim.pile.duration * (
        max(dot(a, contact.normal), 0.0) + max(-dot(b, contact.normal), 0.0)
    )
