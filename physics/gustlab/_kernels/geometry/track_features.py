"""Where a body, the rider, touches a piece of a track.

Each corner of a box in a bowl has a normal of its own. So a pair names one feature of the piece
and has one point. A feature holds between fences, such as the normals at the piece's ends, and
beyond them the contact has no point: there a neighbouring feature takes over.
"""

import math

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, NONE, ROUND, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.geometry.features import Placed
from gustlab._kernels.geometry.paths import point_velocity, thickness, to_local, to_world
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Clearance
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round, rolling_radius
from gustlab._kernels.shapes.state import COMPOUND, Edge, Outlines, Piece, Pose, Shape
from gustlab._kernels.shapes.track import (
    CORNER,
    END,
    FEATURE_BITS,
    FLANK,
    follow,
    height,
    nearest,
    room,
)
from gustlab._kernels.vectors import cross, dot, norm, perp, rotate, unit, unrotate

# rad by which a piece that does not bulge may rise above a face that lies on its end. Any small
# angle will do: the end is true material, and is hidden only from a face that meets it head on.
_ASKEW = 0.01

Ride = tuple[Pose, Placed, int, float]
"""The track, the rider's part, the number of the piece, and the m of overlap that are allowed."""
Way = tuple[Vec, float]
"""A direction along the track, and its curvature that way."""


@kernel
def touch_track(
    outlines: Outlines, ride: Ride, feature: int, contact: Contact, found: Clearance
) -> None:
    """Fill in the contact as if the track were its a, and what a time of impact needs."""
    track, (rider, _), _, _ = ride
    far = Vec(math.inf, 0.0)
    found.start, found.end, found.left, found.right = far, far, far, far
    found.bend_radius, found.hidden, contact.curvature, contact.feature = math.inf, False, 0.0, 0
    if is_round(rider):
        if feature == FLANK:
            above = height(_piece(outlines, ride), to_local(track, rider.position))[0]
            _on_flank(outlines, ride, rider.position, math.copysign(1.0, above), contact, found)
        else:
            _disc_on_end(outlines, ride, feature == END, contact, found)
    elif feature >= CORNER:
        _corner_on_flank(outlines, ride, feature - CORNER, contact, found)
    elif feature == FLANK:
        _face_on_flank(outlines, ride, contact, found)
    else:
        _face_on_end(outlines, ride, feature == END, contact, found)
    inside = min(found.start.x, found.end.x, found.left.x, found.right.x) >= 0.0
    contact.count = int(inside and not found.hidden)
    contact.feature = contact.feature if contact.count else NONE


@inline
def split_part(part: int) -> tuple[int, int]:
    """The piece and the feature that a track's part names."""
    return part >> FEATURE_BITS, part % (1 << FEATURE_BITS)


@inline
def turn_round(contact: Contact) -> None:
    """Swap the roles of a and b."""
    contact.normal = -contact.normal
    contact.face = ROUND if contact.face == ROUND else FACE_OF_A + FACE_OF_B - contact.face


@inline
def _piece(outlines: Outlines, ride: Ride) -> Piece:
    return outlines.pieces[ride[0].shape.first + ride[2]]


@inline
def _piece_near(outlines: Outlines, ride: Ride, point: Vec) -> Piece:
    shape = ride[0].shape
    return outlines.pieces[shape.first + follow(outlines.pieces, shape, ride[2], point)]


@inline
def _drift(frame: Pose, other: Pose, point: Vec) -> Vec:
    """The velocity of the other's material at a point of the world, as the frame sees it."""
    return unrotate(point_velocity(other, point) - point_velocity(frame, point), frame.axis)


@inline
def _fence_piece(piece: Piece, point: Vec, velocity: Vec, found: Clearance) -> None:
    past, short = room(piece, point)
    found.start = Vec(past, dot(velocity, piece.start_tangent))
    found.end = Vec(short, -dot(velocity, piece.end_tangent))


@inline
def _fence_face(ride: Ride, edges: Table[Edge], number: int, point: Vec, found: Clearance) -> None:
    """For a point of the track that is to lie over this face of the rider."""
    track, (rider, part), _, _ = ride
    normal, _, first, last = convex.face(edges, part, number)
    along, rate = cross(normal, to_local(rider, point)), cross(normal, _drift(rider, track, point))
    found.left, found.right = Vec(along - first, rate), Vec(last - along, -rate)


@kernel
def _on_flank(
    outlines: Outlines, ride: Ride, pivot: Vec, side: float, contact: Contact, found: Clearance
) -> None:
    """For a corner, or a disc's centre, which rides on the left if `side` is 1."""
    track, (rider, _), _, _ = ride
    piece, point, radius = _piece(outlines, ride), to_local(track, pivot), rolling_radius(rider)
    above, left, size = height(piece, point)
    contact.face, contact.normal = FACE_OF_A, rotate(left * side, track.axis)
    contact.first.position, contact.first.gap = (
        pivot - contact.normal * radius,
        side * above - radius,
    )
    if piece.curvature != 0.0:
        contact.curvature = -side * piece.curvature / max(size, TOUCH * abs(piece.curvature))
    if contact.curvature < 0.0:
        found.bend_radius = max(1.0 / abs(piece.curvature) - radius, TOUCH)
    velocity = _drift(track, rider, pivot)
    found.pivot, found.gap = pivot, Vec(contact.first.gap, side * dot(velocity, left))
    _fence_piece(piece, point, velocity, found)


@inline
def _ways_out(outlines: Outlines, ride: Ride, at_end: bool) -> tuple[Vec, Way, Way]:
    """An end point of the piece, and the two ways from it, which are one at a free end."""
    piece = _piece(outlines, ride)
    on, back = (piece.start_tangent, piece.curvature), (-piece.end_tangent, -piece.curvature)
    if at_end:
        return piece.end, back, back
    if piece.before == NONE:
        return piece.start, on, on
    before = outlines.pieces[ride[0].shape.first + piece.before]
    return piece.start, on, (-before.end_tangent, -before.curvature)


@inline
def _falls_away(way: Way, normal: Vec) -> bool:
    """From a face with this outward normal. One that bulges and does not has its flank touched."""
    direction, curvature = way
    return dot(normal, direction) >= (
        0.0 if curvature * cross(direction, normal) > 0.0 else -_ASKEW
    )


@kernel
def _disc_on_end(
    outlines: Outlines, ride: Ride, at_end: bool, contact: Contact, found: Clearance
) -> None:
    track, (disc, _), _, _ = ride
    end, (one, _), (other, _) = _ways_out(outlines, ride, at_end)
    offset, velocity = to_local(track, disc.position) - end, _drift(track, disc, disc.position)
    distance = norm(offset)
    outward = unit(offset, distance)
    contact.face, contact.normal = ROUND, rotate(outward, track.axis)
    contact.first.position = to_world(track, end)
    contact.first.gap = distance - rolling_radius(disc)
    found.pivot, found.gap = disc.position, Vec(contact.first.gap, dot(velocity, outward))
    found.start = -Vec(dot(offset, one), dot(velocity, one))
    found.end = -Vec(dot(offset, other), dot(velocity, other))
    # On a fence itself the flank holds it.
    found.hidden = found.start.x == 0.0 or found.end.x == 0.0


@inline
def _corner(edges: Table[Edge], part: Shape, number: int) -> Vec:
    outward, depth, start, _ = convex.face(edges, part, number)
    return rotate(Vec(depth, start), outward)


@inline
def _middle(edges: Table[Edge], rider: Placed) -> Vec:
    """A point of the world that is well inside the convex part."""
    pose, part = rider
    total = Vec(0.0, 0.0)
    for number in range(part.count if pose.shape.type == COMPOUND else 0):
        total += _corner(edges, part, number)
    return to_world(pose, total / float(part.count))


@kernel
def _corner_on_flank(
    outlines: Outlines, ride: Ride, number: int, contact: Contact, found: Clearance
) -> None:
    """A line has no inside. A corner has sunk in if the line parts it from its body's middle."""
    track, (rider, part), _, slack = ride
    piece, corner = _piece(outlines, ride), to_world(rider, _corner(outlines.edges, part, number))
    point, middle = to_local(track, corner), to_local(track, _middle(outlines.edges, ride[1]))
    above, left, _ = height(piece, point)
    rise = dot(middle - point, left)
    side = math.copysign(1.0, above + rise)
    start, end = _laps(outlines, ride, middle, side)
    if side * above < 0.0:
        between = point - (middle - point) * (above / rise)  # on the tangent
        past, short = room(piece, between)
        parted = (start >= 0.0 or past >= 0.0) and (end >= 0.0 or short >= 0.0)
        if parted and abs(above) > slack:
            parted = side * height(_piece_near(outlines, ride, middle), middle)[0] > 0.0
        if parted and min(past, short) < 0.0:  # Then the next piece must go on that way.
            distance = nearest(_piece_near(outlines, ride, between), between)[0]
            parted = distance < slack - 0.5 * min(past, short)
        if not parted:
            side = -side
            start, end = _laps(outlines, ride, middle, side)
    _on_flank(outlines, ride, corner, side, contact, found)
    found.start += Vec(start, 0.0)
    found.end += Vec(end, 0.0)


@kernel
def _laps(outlines: Outlines, ride: Ride, middle: Vec, side: float) -> tuple[float, float]:
    """m by which the piece reaches beyond its start and its end, for a corner that has sunk in.

    In a hollow that corner passes behind the next piece, which must still stop it. From outside,
    it must not catch on a piece that it has merely sunk past.
    """
    track, (rider, _), _, slack = ride
    piece = _piece(outlines, ride)
    past, short = room(piece, middle)
    start, end = -slack * (past < 0.0), -slack * (short < 0.0)
    if piece.before != NONE:
        ways = outlines.pieces[track.shape.first + piece.before].end_tangent, piece.start_tangent
        start = _lap(ways, middle - piece.start, side, start, thickness(rider))
    if piece.after != NONE:
        ways = piece.end_tangent, outlines.pieces[track.shape.first + piece.after].start_tangent
        end = _lap(ways, middle - piece.end, side, end, thickness(rider))
    return start, end


@inline
def _lap(ways: tuple[Vec, Vec], middle: Vec, side: float, bare: float, depth: float) -> float:
    into, out = ways
    hollow = side * cross(into, out)
    if hollow <= 0.0:
        return 0.0
    if min(side * cross(into, middle), side * cross(out, middle)) < 0.0:
        return bare
    return depth * (hollow if dot(into, out) > 0.0 else 1.0)


@kernel
def _face_on_flank(outlines: Outlines, ride: Ride, contact: Contact, found: Clearance) -> None:
    """From outside, the arc is part of a disc."""
    track, (rider, part), _, slack = ride
    edges, piece = outlines.edges, _piece(outlines, ride)
    radius = 1.0 / abs(piece.curvature)
    centre = to_world(track, piece.start + perp(piece.start_tangent) / piece.curvature)
    distance, way_out, _ = convex.nearest(edges, part, to_local(rider, centre))
    contact.face, contact.normal = FACE_OF_B, -rotate(way_out, rider.axis)
    contact.feature, contact.curvature = convex.face_towards(edges, part, way_out), 1.0 / radius
    point, gap = centre + contact.normal * radius, distance - radius
    contact.first.position, contact.first.gap = point, gap
    found.pivot, found.gap = centre, Vec(gap, dot(_drift(rider, track, centre), way_out))
    _fence_face(ride, edges, contact.feature, centre, found)
    rolling = perp(unrotate(contact.normal, track.axis)) * (radius * (rider.spin - track.spin))
    _fence_piece(piece, to_local(track, point), rolling, found)
    if gap < -slack:  # It has sunk in, or else it rides on the inside.
        sunk = convex.nearest(edges, part, to_local(rider, point))[0] < max(gap + slack, -slack)
        if not (sunk and norm(_middle(edges, ride[1]) - centre) > radius):
            found.hidden, found.gap, found.bend_radius = True, -found.gap, radius


@kernel
def _face_on_end(
    outlines: Outlines, ride: Ride, at_end: bool, contact: Contact, found: Clearance
) -> None:
    """Where the end is as near to two faces as makes no difference, it meets the gentler."""
    track, (rider, part), _, slack = ride
    edges, (end, one, other) = outlines.edges, _ways_out(outlines, ride, at_end)
    end, turn = to_world(track, end), unrotate(track.axis, rider.axis)
    point, velocity = to_local(rider, end), _drift(rider, track, end)
    widest, chosen = -math.inf, 0
    for number in range(part.count):
        normal, depth, _, _ = convex.face(edges, part, number)
        if dot(point, normal) - depth > widest:
            widest, chosen = dot(point, normal) - depth, number
    found.hidden, gentlest = True, -math.inf
    for number in range(part.count):
        normal, depth, _, _ = convex.face(edges, part, number)
        facing = unrotate(normal, turn)
        bare = _falls_away(one, facing) and _falls_away(other, facing)
        if (
            bare
            and dot(point, normal) - depth > widest - slack
            and dot(velocity, normal) > gentlest
        ):
            found.hidden, gentlest, chosen = False, dot(velocity, normal), number
    normal, depth, _, _ = convex.face(edges, part, chosen)
    contact.face, contact.normal, contact.feature = FACE_OF_B, -rotate(normal, rider.axis), chosen
    contact.first.position, contact.first.gap = end, dot(point, normal) - depth
    found.pivot, found.gap = end, Vec(contact.first.gap, dot(velocity, normal))
    _fence_face(ride, edges, chosen, end, found)
