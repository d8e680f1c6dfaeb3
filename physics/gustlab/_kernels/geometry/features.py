"""The closest features of two convex parts: a normal from a to b, and up to two points.

Parts with faces meet as in box2d-lite (Catto 2006): the separating axis test picks a reference
face, and the other part's most opposed face, the incident one, is clipped to it.
"""

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, GRAZE, PART_BITS, ROUND
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round, rolling_radius
from gustlab._kernels.shapes.state import COMPOUND, Edge, Outlines, Pose, Shape
from gustlab._kernels.vectors import clamp, norm, rotate, unit, unrotate

Placed = tuple[Pose, Shape]
"""A convex part, and the pose of its body."""

TIE = 1e-9  # m. Of two parallel faces a's is the reference, whatever the rounding.
FACE_BITS = 8  # A contact's feature is a's face above b's.


@inline
def placed(outlines: Outlines, pose: Pose, number: int) -> Placed:
    shape = pose.shape
    return pose, outlines.parts[shape.first + number].shape if shape.type == COMPOUND else shape


@inline
def parts_of(outlines: Outlines, parts: int, a: Pose, b: Pose) -> tuple[Placed, Placed]:
    """The two that a pair's or a contact's `parts` names."""
    return placed(outlines, a, parts >> PART_BITS), placed(outlines, b, parts % (1 << PART_BITS))


@inline
def faces_of(feature: int, owner: int) -> tuple[int, int]:
    """The numbers of the reference face, which is the `owner`'s, and of the incident one."""
    of_a, of_b = feature >> FACE_BITS, feature % (1 << FACE_BITS)
    return (of_b, of_a) if owner == FACE_OF_B else (of_a, of_b)


@inline
def seen_from(pose: Pose, other: Pose) -> tuple[Vec, Vec]:
    """The other's origin and axis in this one's frame."""
    return unrotate(other.position - pose.position, pose.axis), unrotate(other.axis, pose.axis)


@inline
def closest_features(edges: Table[Edge], a: Placed, b: Placed, contact: Contact) -> None:
    """Fill in the contact's geometry, by the table of pairs of kinds."""
    if is_round(a[0]) and is_round(b[0]):
        _two_discs(a[0], b[0], contact)
    elif is_round(b[0]):
        _part_and_disc(edges, a, b[0], contact, FACE_OF_A)
    elif is_round(a[0]):
        _part_and_disc(edges, b, a[0], contact, FACE_OF_B)
    else:
        _two_polygons(edges, a, b, contact)


@inline
def _two_discs(a: Pose, b: Pose, contact: Contact) -> None:
    offset = b.position - a.position
    distance = norm(offset)
    normal = unit(offset, distance)
    gap = distance - a.shape.half.x - b.shape.half.x
    contact.count, contact.feature, contact.face, contact.normal = 1, 0, ROUND, normal
    contact.first.position = a.position + normal * (a.shape.half.x + 0.5 * gap)
    contact.first.gap = gap


@kernel
def _part_and_disc(
    edges: Table[Edge], part: Placed, disc: Pose, contact: Contact, owner: int
) -> None:
    pose, shape = part
    centre = unrotate(disc.position - pose.position, pose.axis)
    distance, outward, on_face = convex.nearest(edges, shape, centre)
    touch_disc(disc, contact, rotate(outward, pose.axis), distance - rolling_radius(disc), owner)
    contact.face = owner if on_face else ROUND


@inline
def touch_disc(disc: Pose, contact: Contact, outward: Vec, gap: float, owner: int) -> None:
    """The point is on the disc's rim, so that it rolls on its true radius."""
    contact.count, contact.feature, contact.face = 1, 0, owner
    contact.normal = outward if owner == FACE_OF_A else -outward
    contact.first.position = disc.position - outward * rolling_radius(disc)
    contact.first.gap = gap


@kernel
def _two_polygons(edges: Table[Edge], a: Placed, b: Placed, contact: Contact) -> None:
    offset, turn = seen_from(a[0], b[0])
    gap_a, face_a = convex.separating_face(edges, a[1], b[1], offset, turn)
    offset, turn = seen_from(b[0], a[0])
    gap_b, face_b = convex.separating_face(edges, b[1], a[1], offset, turn)
    owner, face = (FACE_OF_B, face_b) if gap_b > gap_a + TIE else (FACE_OF_A, face_a)
    clip_faces(edges, a, b, contact, feature_with(edges, a, b, face, owner), owner)


@inline
def feature_with(edges: Table[Edge], a: Placed, b: Placed, face: int, owner: int) -> int:
    """The feature that has this reference face."""
    (pose, shape), (other, other_shape) = (b, a) if owner == FACE_OF_B else (a, b)
    normal = rotate(convex.face(edges, shape, face)[0], pose.axis)
    incident = convex.face_towards(edges, other_shape, unrotate(-normal, other.axis))
    return incident << FACE_BITS | face if owner == FACE_OF_B else face << FACE_BITS | incident


@inline
def clip_faces(
    edges: Table[Edge], a: Placed, b: Placed, contact: Contact, feature: int, owner: int
) -> None:
    """The contact's points are the ends of what lies over the reference face of the incident."""
    flipped = owner == FACE_OF_B
    (pose, shape), (other, other_shape) = (b, a) if flipped else (a, b)
    reference, incident = faces_of(feature, owner)
    normal, height, left, right = convex.face(edges, shape, reference)
    outward, depth, back, ahead = convex.face(edges, other_shape, incident)
    normal = rotate(normal, pose.axis)

    # In the reference face's frame: x is the height above its body's centre, y runs along it.
    falling = unrotate(rotate(outward, other.axis), normal)
    foot = unrotate(other.position - pose.position, normal) + falling * depth
    corners = foot.y + falling.x * ahead, foot.y + falling.x * back
    start, end = clamp(corners[0], left, right), clamp(corners[1], left, right)
    contact.first_clipped, contact.second_clipped = start != corners[0], end != corners[1]
    shorter = min(right - left, falling.x * (back - ahead))
    contact.count = 2 if end - start >= min(GRAZE, 0.5 * shorter) else 0
    if flipped:
        start, end = end, start
        contact.first_clipped, contact.second_clipped = (
            contact.second_clipped,
            contact.first_clipped,
        )
    slope = -falling.y / falling.x
    first = Vec(foot.x + (start - foot.y) * slope, start)
    second = Vec(foot.x + (end - foot.y) * slope, end)

    contact.feature, contact.face, contact.normal = feature, owner, -normal if flipped else normal
    contact.first.position = pose.position + rotate(first, normal)
    contact.second.position = pose.position + rotate(second, normal)
    contact.first.gap, contact.second.gap = first.x - height, second.x - height


@kernel
def shorter_face(edges: Table[Edge], a: Placed, b: Placed, contact: Contact) -> float:
    """The length of the shorter of the two faces that meet."""
    of_a, of_b = faces_of(contact.feature, FACE_OF_A)
    one, other = convex.face(edges, a[1], of_a), convex.face(edges, b[1], of_b)
    return min(one[3] - one[2], other[3] - other[2])
