"""The narrow phase's quick first pass: pairs of discs and boxes, sorted by kind, four at a time.

It decides as `narrow_phase.py` would, and leaves to that whatever is out of the ordinary.
"""

from typing import Any

from gustlab._kernels.constants import GROUND
from gustlab._kernels.geometry.quartets import UNSURE, meet_boxes, meet_discs
from gustlab._kernels.lang.access import prefetch, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import WIDTH, Lanes, Vecs, larger, smaller, where_positive
from gustlab._kernels.lang.transpose import across, lane
from gustlab._kernels.pile.bodies import A_BOX, A_DISC, NEAR, SAG
from gustlab._kernels.scratch.pile import Pile
from gustlab._kernels.scratch.search import Quartet
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import cross, dot

BATCH = 128
"""Pairs at a time: their quartets and bodies then stay in the processor's nearest cache."""
# Seats in the quartets: a batch for pairs with a disc, one for boxes, and one seat for all others.
_DISC_SEATS, _BOX_SEATS, _OTHER_SEAT = 0, BATCH, 2 * BATCH


@kernel
def sift_pairs(sim: Sim, start: int, end: int) -> None:
    """Fill in the quartets for these of the pile's pairs."""
    pile = sim.pile
    resize(pile.quartets, _OTHER_SEAT // WIDTH + 1)
    resize(pile.seats, BATCH)
    discs, boxes = _DISC_SEATS, _BOX_SEATS
    for number in range(start, end):
        pair = sim.pairs[pile.pairs[number]]
        prefetch(sim.cache, pair.cached)
        kinds = pile.traits[pair.a].shape_kind + pile.traits[pair.b].shape_kind
        with_disc, both_boxes = kinds <= A_DISC + A_BOX, kinds == A_BOX + A_BOX
        # No branches, as the kinds come in no order.
        seat = _OTHER_SEAT + with_disc * (discs - _OTHER_SEAT) + both_boxes * (boxes - _OTHER_SEAT)
        discs, boxes, pile.seats[number - start] = discs + with_disc, boxes + both_boxes, seat
        _seat(pile, seat).a, _seat(pile, seat).b = pair.a, pair.b
    _seat(pile, _OTHER_SEAT).count = UNSURE
    for number in _quartets_between(pile, _DISC_SEATS, discs):
        found = pile.quartets[number]
        a, b = across(sim.motions, found.a), across(sim.motions, found.b)
        radii = across(pile.traits, found.a).radius, across(pile.traits, found.b).radius
        meet_discs(found, a.pose, b.pose, radii[0], radii[1])
        _look_ahead(found, a, b, pile.duration, False)
    for number in _quartets_between(pile, _BOX_SEATS, boxes):
        found = pile.quartets[number]
        a, b = across(sim.motions, found.a), across(sim.motions, found.b)
        meet_boxes(found, a.pose, b.pose)
        _look_ahead(found, a, b, pile.duration, True)


@inline
def sifted(pile: Pile, number: int) -> Any:
    """The lane of a quartet that has this pair of the batch."""
    return _seat(pile, pile.seats[number])


@inline
def _seat(pile: Pile, seat: int) -> Any:
    return lane(pile.quartets[seat // WIDTH], seat % WIDTH)


@inline
def _quartets_between(pile: Pile, first: int, end: int) -> range:
    """The last one's empty seats get the ground's row, which always exists."""
    for seat in range(end, end + -end % WIDTH):
        _seat(pile, seat).a = _seat(pile, seat).b = GROUND
    return range(first // WIDTH, (end + WIDTH - 1) // WIDTH)


@inline
def _look_ahead(found: Quartet, a: Any, b: Any, duration: float, faces: bool) -> None:
    """Drop what cannot close within the slice. Of what passes sideways, and slivers, be unsure."""
    normal, first, second = found.normal, found.first, found.second
    size = smaller(a.pose.shape.thickness, b.pose.shape.thickness)
    near, gap, count = NEAR * size, first.gap, found.count
    closing = larger(_approach(a.pose, b.pose, first.position, normal), 0.0)
    if faces:
        closing = larger(_approach(a.pose, b.pose, second.position, normal), closing)
        gap, shared = smaller(gap, second.gap), cross(normal, second.position - first.position)
        count = where_positive(smaller(SAG * size - shared, count), UNSURE, count)
    sideways = abs(cross(normal, b.pose.velocity - a.pose.velocity))
    passing = smaller(closing * duration - gap, sideways * gap - closing * near)
    count = where_positive(smaller(passing, count), UNSURE, count)
    most = larger(closing, _fastest_closing(a.pose.velocity, b.pose.velocity, normal))
    most += _fastest_closing(a.drive, b.drive, normal) * duration
    found.count = where_positive(gap - near - most * duration, 0.0, count)


@inline
def _fastest_closing(a: Vecs, b: Vecs, normal: Vecs) -> Lanes:
    """Either body may be stopped, and not the other."""
    return larger(dot(a, normal), 0.0) + larger(-dot(b, normal), 0.0)


@inline
def _approach(a: Any, b: Any, point: Vecs, normal: Vecs) -> Lanes:
    turning = a.spin * cross(point - a.position, normal) - b.spin * cross(
        point - b.position, normal
    )
    approach: Lanes = dot(a.velocity - b.velocity, normal) + turning
    return approach
