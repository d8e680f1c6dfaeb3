"""The narrow phase: where a pair's two parts touch, or come closest."""

import math

from gustlab._kernels.constants import (
    CLING,
    FACE_OF_A,
    GRAZE,
    NONE,
    PAST,
    ROUND,
    TOUCH,
)
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import is_pressed, least_gap
from gustlab._kernels.geometry.features import (
    Placed,
    closest_features,
    faces_of,
    parts_of,
    shorter_face,
)
from gustlab._kernels.geometry.grazing import is_grazing
from gustlab._kernels.geometry.paths import point_velocity
from gustlab._kernels.geometry.seams import mend_seam
from gustlab._kernels.geometry.separation import sliding_speed
from gustlab._kernels.geometry.tracks import clears_end, has_track, meet_track, note_ride
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import Edge, Pose
from gustlab._kernels.vectors import cross, dot, perp, unrotate

_SLIDE = 0.1  # of a face that overhangs, in a substep: its support shifts under it as it goes


@inline
def collide(sim: Sim, pair: Pair, a: Pose, b: Pose, contact: Contact) -> None:
    """Fill in the contact's geometry for these poses of the pair's bodies. It may get no points."""
    one, other = parts_of(sim.outlines, pair.parts, a, b)
    find_features(sim, pair, one, other, contact, GRAZE)
    if contact.count and least_gap(contact) < CLING:
        drop_false_touch(sim, pair, one, other, contact)
        if contact.count and has_track(a, b):
            note_ride(sim, pair)


@inline
def find_features(
    sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float
) -> None:
    """The geometry of the pair's two parts alone. A track allows them `slack` m of overlap."""
    if has_track(a[0], b[0]):
        meet_track(sim, pair, a, b, contact, slack)
    else:
        closest_features(sim.outlines.edges, a, b, contact)


@kernel
def drop_false_touch(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact) -> None:
    """The closest features may be hidden in a seam, or pass each other in an exact fit."""
    if sim.fixed_bodies or not (is_round(a[0]) and is_round(b[0])):
        mend_seam(sim, pair, a, b, contact, TOUCH)
    passes = is_grazing(sim.outlines.edges, a, b, contact)
    if has_track(a[0], b[0]) and not (is_round(a[0]) or is_round(b[0])):
        passes = clears_end(sim.clearance, a[0], b[0])
    if passes and not _bears_load(sim, pair):
        contact.count = 0


@inline
def _bears_load(sim: Sim, pair: Pair) -> bool:
    if pair.contact != NONE:
        return is_pressed(sim.contacts[pair.contact])
    return pair.cached != NONE and is_pressed(sim.cache[pair.cached])


@kernel
def time_to_corner(sim: Sim, contact: Contact, a: Pose, b: Pose) -> float:
    """When what lies on a face will have passed its end, at its present speed."""
    if contact.face == ROUND or has_track(a, b):
        return math.inf
    edges = sim.outlines.edges
    one, other = parts_of(sim.outlines, contact.parts, a, b)
    if not (is_round(a) or is_round(b)):
        return _time_to_ends(edges, one, other, contact)
    (pose, shape), disc = (other, a) if is_round(a) else (one, b)
    outward = unrotate(-contact.normal if is_round(a) else contact.normal, pose.axis)
    _, _, start, end = convex.face(edges, shape, convex.face_towards(edges, shape, outward))
    along = cross(outward, unrotate(disc.position - pose.position, pose.axis))
    speed = cross(outward, unrotate(disc.velocity - point_velocity(pose, disc.position), pose.axis))
    left = end - along if speed > 0.0 else along - start
    return (left + PAST) / abs(speed) if left >= 0.0 else math.inf


@inline
def _time_to_ends(edges: Table[Edge], a: Placed, b: Placed, contact: Contact) -> float:
    """When an end of one of two faces will have slid past an end of the other."""
    speed, along = sliding_speed(contact, a[0], b[0]), perp(contact.normal)
    if speed == 0.0:
        return math.inf
    of_a, of_b = faces_of(contact.feature, FACE_OF_A)
    overhangs = contact.first_clipped != contact.second_clipped
    least = _SLIDE * shorter_face(edges, a, b, contact) if overhangs else math.inf
    for end_a in _ends_along(edges, a, of_a, along):
        for end_b in _ends_along(edges, b, of_b, along):
            left = math.copysign(1.0, speed) * (end_a - end_b)
            least = min(least, left) if left >= 0.0 else least
    return (least + PAST) / abs(speed)


@inline
def _ends_along(edges: Table[Edge], part: Placed, face: int, along: Vec) -> tuple[float, float]:
    pose, shape = part
    normal, height, start, end = convex.face(edges, shape, face)
    origin, way = dot(pose.position, along), unrotate(unrotate(along, pose.axis), normal)
    return origin + dot(Vec(height, start), way), origin + dot(Vec(height, end), way)
