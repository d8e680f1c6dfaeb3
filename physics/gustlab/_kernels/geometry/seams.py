"""Parts that lie flush act as one solid: what a neighbour hides of a part cannot be touched.

A face is hidden where a neighbour lies against it. A corner is hidden, for a given normal, if a
neighbour has that corner too and reaches on along the normal. Such contacts are called ghost
collisions (Catto 2020). Here the neighbours are found among the pairs, so that the rule holds for
the parts of a compound, for fixed tiles and for loose bricks alike.
"""

import math

from gustlab._kernels.constants import CLING, FACE_OF_A, FACE_OF_B, FIRST_BODY, GRAZE, NONE, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import least_gap, point_of
from gustlab._kernels.geometry.features import (
    Placed,
    clip_faces,
    closest_features,
    feature_with,
    placed,
    seen_from,
    touch_disc,
)
from gustlab._kernels.geometry.pairs import next_pair, part_in
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Edge, Pose
from gustlab._kernels.vectors import dot, norm, rotate, unrotate

Spot = tuple[Vec, Vec, bool]
"""A point of an outline, the contact's normal there, and whether it is on a face."""

# Of the thinner body. With less overlap, one of the two parts at a seam still finds the way out.
_SUNK = 0.5


@kernel
def mend_seam(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float) -> None:
    """Move a hidden contact to the best open face, or else leave it without points.

    `slack` is the overlap in m that the solver allows.
    """
    edges, overlap = sim.outlines.edges, max(-least_gap(contact), 0.0)
    if (sim.surveying and overlap > slack) or not _is_hidden(sim, pair, a, b, contact, slack):
        return
    sunk = overlap > _SUNK * min(a[0].shape.thickness, b[0].shape.thickness)
    widest, best, best_owner = -math.inf if sunk else -overlap - slack, NONE, NONE
    # Short of that, a disc needs no other face: the neighbour is nearer to it, and holds it.
    if sunk or contact.count == 2:
        for owner in (FACE_OF_A, FACE_OF_B):
            for face in range((a if owner == FACE_OF_A else b)[1].count):
                gap = _touch_face(edges, a, b, contact, face, owner)
                usable = gap > widest and (contact.count > 0 or not sunk)
                if usable and not (contact.count and _is_hidden(sim, pair, a, b, contact, slack)):
                    widest, best, best_owner = gap, face, owner
    if best != NONE:
        _touch_face(edges, a, b, contact, best, best_owner)
    else:
        closest_features(edges, a, b, contact)
        contact.count *= sunk


@kernel
def _touch_face(
    edges: Table[Edge], a: Placed, b: Placed, contact: Contact, face: int, owner: int
) -> float:
    """Put the contact on this face, and return the gap from the face's line."""
    (pose, shape), (other, other_shape) = (a, b) if owner == FACE_OF_A else (b, a)
    side = convex.face(edges, shape, face)
    offset, turn = seen_from(pose, other)
    gap = convex.gap_from_face(edges, side, other_shape, offset, turn)
    if is_round(other):
        touch_disc(other, contact, rotate(side[0], pose.axis), gap, owner)
    else:
        clip_faces(edges, a, b, contact, feature_with(edges, a, b, face, owner), owner)
    return gap


@kernel
def _is_hidden(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float) -> bool:
    deeper = int(contact.count == 2 and contact.second.gap < contact.first.gap)
    near, far = point_of(contact, deeper), point_of(contact, contact.count - 1 - deeper)
    flat = contact.count == 2 and far.gap - near.gap <= CLING
    # Loose bodies that overlap are not flush: each would hide the others, and none would part.
    loose = slack == TOUCH and near.gap > -GRAZE and not sim.environment.toy
    for owner in (FACE_OF_A, FACE_OF_B):
        body, pose, other = (pair.a, a[0], b[0]) if owner == FACE_OF_A else (pair.b, b[0], a[0])
        if body < FIRST_BODY or (is_round(pose) and not sim.bounds[body].fixed):
            continue  # A wall always holds, and nothing lies flush with a loose disc.
        outward = contact.normal if owner == FACE_OF_A else -contact.normal
        # The points lie on a disc's rim, midway between two discs, or on the incident face.
        away = 0.5 * is_round(other) if is_round(pose) else 1.0 * is_round(other)
        away = 1.0 if contact.face == owner else away
        start = near.position - outward * (near.gap * away)
        if not (flat or contact.face == owner):
            if _has_neighbour(sim, pair, body, pose, (start, outward, False), loose):
                return True
            continue
        # The stretch of the face that is touched: no shorter than bodies may overlap.
        along = far.position - outward * (far.gap * away) - start
        share = (max(-near.gap, 0.0) + slack) / max(far.gap - near.gap, slack)
        along *= min(max(share, 2.0 * slack / max(norm(along), slack)), 1.0)
        middle, end = (start + along * 0.5, outward, True), (start + along, outward, True)
        if _has_neighbour(sim, pair, body, pose, middle, loose) and _has_neighbour(
            sim, pair, body, pose, end, loose
        ):
            return True
    return False


@kernel
def _has_neighbour(sim: Sim, pair: Pair, body: int, pose: Pose, spot: Spot, loose: bool) -> bool:
    """Whether something else that the pair's other body may touch hides this spot of `body`.

    Unless `loose`, only what is rigidly one with the body counts.
    """
    visitor = pair.a + pair.b - body
    lister = body if sim.bounds[visitor].fixed else visitor
    row = sim.motions[lister].first_pair
    while row != NONE:
        other = sim.pairs[row]
        row = next_pair(other, lister)
        if (other.a != visitor) & (other.b != visitor):
            continue
        neighbour = other.a + other.b - visitor
        if neighbour == body:
            counts = part_in(other, body) != part_in(pair, body)
        else:
            counts = loose or (sim.bounds[neighbour].fixed and sim.bounds[body].fixed)
        if counts:
            there = pose if neighbour == body else sim.motions[neighbour].pose
            part = placed(sim.outlines, there, part_in(other, neighbour))
            if _hides(sim.outlines.edges, part, spot):
                return True
    return False


@inline
def _hides(edges: Table[Edge], neighbour: Placed, spot: Spot) -> bool:
    (pose, shape), (point, outward, on_face) = neighbour, spot
    point, outward = unrotate(point - pose.position, pose.axis), unrotate(outward, pose.axis)
    if on_face:
        point += outward * (2.0 * TOUCH)  # past a crack too fine to count
    distance, way_out, _ = convex.nearest(edges, shape, point)
    if on_face or distance > TOUCH:
        return distance < 0.5 * TOUCH
    shared = point - way_out * max(distance, 0.0)
    return convex.extent(edges, shape, outward) - dot(shared, outward) > TOUCH
