"""Parts that lie flush act as one solid: what a neighbour hides of a part cannot be touched.

A spot of an outline is hidden, for a given normal, if a neighbour has that spot too and reaches on
along the normal. Contacts there are called ghost collisions (Catto 2020). The neighbours are found
among the pairs, so the rule holds for the parts of a compound, fixed tiles and loose bricks alike.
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
    parts_of,
    placed,
    seen_from,
    touch_disc,
)
from gustlab._kernels.geometry.pairs import next_pair, part_in
from gustlab._kernels.geometry.paths import parting_speed
from gustlab._kernels.geometry.tracks import has_track
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import COMPOUND, TRACK, Edge, Pose
from gustlab._kernels.vectors import clamp, cross, dot, norm, perp, rotate, unrotate

_OPEN, _CORNER_HIDDEN, _FACE_HIDDEN = range(3)
# Of the thinner body. With less overlap, one of the two parts at a seam still finds the way out.
_SUNK = 0.5


@kernel
def mend_seam(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float) -> None:
    """Move a hidden contact to the best open face, or else leave it without points.

    `slack` is the overlap in m that the solver allows.
    """
    if has_track(a[0], b[0]):  # whose features know their neighbours
        return
    overlap = max(-least_gap(contact), 0.0)
    if (sim.surveying and overlap > slack) or _cover(sim, pair, a, b, contact, slack) == _OPEN:
        return
    least, faces, nearest_exit, deepest = -overlap - slack, contact.count == 2, 0.0, 0.0
    if overlap > 2.0 * slack:
        nearest_exit, deepest = _sound_solid(sim, pair, contact, slack)
    sunk = deepest > _SUNK * min(a[0].shape.thickness, b[0].shape.thickness)
    if sunk and nearest_exit == -math.inf:  # It is buried, so its own nearest face must do.
        closest_features(sim.outlines.edges, a, b, contact)
    elif sunk or faces:
        _take_open_face(sim, pair, a, b, contact, slack, nearest_exit - slack if sunk else least)
    else:
        closest_features(sim.outlines.edges, a, b, contact)
        contact.count = 0  # The neighbour is nearer to the disc, and holds it.


@kernel
def _take_open_face(
    sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float, least: float
) -> float:
    """Put the contact on the open face with the widest gap above `least`, and return that gap.

    Two corners that meet on a floor, as a block's and a wedge's do, are both hidden by it. Then
    the face counts that they approach most gently.
    """
    edges, best, widest = sim.outlines.edges, (NONE, NONE), least
    gentlest, fastest, owners = (NONE, NONE), -math.inf, 0
    for owner in (FACE_OF_A, FACE_OF_B):
        for face in range((a if owner == FACE_OF_A else b)[1].count):
            gap = _touch_face(edges, a, b, contact, face, owner)
            if gap <= widest or (contact.count == 0 and gap < -2.0 * slack):
                continue
            cover = _cover(sim, pair, a, b, contact, slack) if contact.count else _OPEN
            if cover == _OPEN:
                best, widest = (face, owner), gap
            elif cover == _CORNER_HIDDEN:
                owners |= owner
                parting = parting_speed(a[0], b[0], contact.first.position, contact.normal)
                if parting > fastest:
                    gentlest, fastest = (face, owner), parting
    if best[0] == NONE and owners == FACE_OF_A | FACE_OF_B:
        best = gentlest
    if best[0] != NONE:
        return _touch_face(edges, a, b, contact, best[0], best[1])
    closest_features(edges, a, b, contact)
    contact.count = 0
    return -math.inf


@inline
def _sound_solid(sim: Sim, pair: Pair, scratch: Contact, slack: float) -> tuple[float, float]:
    """Over the solid's parts that the body is in: the widest gap to an open face, and the depth."""
    body, widest, deepest = pair.a if sim.bounds[pair.b].fixed else pair.b, -math.inf, 0.0
    solid, row = pair.a + pair.b - body, sim.motions[body].first_pair
    while row != NONE:
        other = sim.pairs[row]
        row = next_pair(other, body)
        poses = sim.motions[other.a].pose, sim.motions[other.b].pose
        if _are_rigid(sim, solid, other.a + other.b - body) and not has_track(poses[0], poses[1]):
            a, b = parts_of(sim.outlines, other.parts, poses[0], poses[1])
            closest_features(sim.outlines.edges, a, b, scratch)
            if scratch.count and least_gap(scratch) < -2.0 * slack:
                deepest = max(deepest, -least_gap(scratch))
                widest = max(widest, _take_open_face(sim, other, a, b, scratch, slack, widest))
    return widest, deepest


@inline
def _are_rigid(sim: Sim, one: int, other: int) -> bool:
    return one == other or (sim.bounds[one].fixed and sim.bounds[other].fixed)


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
        normal, along = rotate(side[0], pose.axis), cross(side[0], offset)
        touch_disc(other, contact, normal, gap, owner)
        contact.first.position += perp(normal) * (clamp(along, side[2], side[3]) - along)
    else:
        clip_faces(edges, a, b, contact, feature_with(edges, a, b, face, owner), owner)
    return gap


@kernel
def _cover(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float) -> int:
    """Whether the features that touch are open, or what is hidden of either."""
    deeper = int(contact.count == 2 and contact.second.gap < contact.first.gap)
    near, far = point_of(contact, deeper), point_of(contact, contact.count - 1 - deeper)
    flat, cover = contact.count == 2 and far.gap - near.gap <= CLING, _OPEN
    # Loose bodies that overlap are not flush: each would hide the others, and none would part.
    loose = slack == TOUCH and near.gap > -GRAZE and not sim.environment.toy
    for owner in (FACE_OF_A, FACE_OF_B):
        body, pose, other = (pair.a, a[0], b[0]) if owner == FACE_OF_A else (pair.b, b[0], a[0])
        if not _may_be_flush(sim, body, loose):
            continue
        outward = contact.normal if owner == FACE_OF_A else -contact.normal
        # The points lie on a disc's rim, midway between two discs, or on the incident face.
        away = 0.5 * is_round(other) if is_round(pose) else 1.0 * is_round(other)
        away = 1.0 if contact.face == owner else away
        start = near.position - outward * (near.gap * away)
        if flat or contact.face == owner:
            # The stretch of the face that is touched, and a little more than bodies may overlap.
            along = far.position - outward * (far.gap * away) - start
            share = (max(-near.gap, 0.0) + slack) / max(far.gap - near.gap, slack)
            along *= min(max(share, 4.0 * slack / max(norm(along), slack)), 1.0)
            middle, end = (start + along * 0.5, outward), (start + along, outward)
            hidden = _is_hidden(sim, pair, body, pose, middle, loose)
            if hidden and _is_hidden(sim, pair, body, pose, end, loose):
                return _FACE_HIDDEN
        elif _is_hidden(sim, pair, body, pose, (start, outward), loose):
            cover = _CORNER_HIDDEN
    return cover


@inline
def _may_be_flush(sim: Sim, body: int, loose: bool) -> bool:
    """A wall always holds, and nothing lies flush with a loose disc or a body that tumbles."""
    motion = sim.motions[body]
    if sim.bounds[body].fixed or motion.pose.shape.type == COMPOUND:
        return body >= FIRST_BODY
    return loose and not is_round(motion.pose) and (motion.calm or not motion.piled)


@kernel
def _is_hidden(
    sim: Sim, pair: Pair, body: int, pose: Pose, spot: tuple[Vec, Vec], loose: bool
) -> bool:
    """Whether something that the pair's other body may touch hides this point and normal of `body`.

    Unless `loose`, only what is rigidly one with the body counts.
    """
    visitor = pair.a + pair.b - body
    lister = body if sim.bounds[visitor].fixed else visitor
    row = sim.motions[lister].first_pair
    while row != NONE:
        other = sim.pairs[row]
        row, neighbour = next_pair(other, lister), other.a + other.b - visitor
        visits = (other.a == visitor) | (other.b == visitor)
        itself = neighbour == body and part_in(other, body) == part_in(pair, body)
        if visits and not itself and (loose or _are_rigid(sim, body, neighbour)):
            there = pose if neighbour == body else sim.motions[neighbour].pose
            part = placed(sim.outlines, there, part_in(other, neighbour))
            if there.shape.type != TRACK and _hides(sim.outlines.edges, part, spot[0], spot[1]):
                return True
    return False


@inline
def _hides(edges: Table[Edge], neighbour: Placed, point: Vec, outward: Vec) -> bool:
    pose, shape = neighbour
    point, outward = unrotate(point - pose.position, pose.axis), unrotate(outward, pose.axis)
    distance, way_out, _ = convex.nearest(edges, shape, point)
    shared = point - way_out * max(distance, 0.0)
    return distance <= TOUCH and convex.extent(edges, shape, outward) - dot(shared, outward) > TOUCH
