"""Where two shapes touch, or come closest: a normal from a to b, and up to two points."""

import math

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, GRAZE, ROUND
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.geometry.paths import point_velocity
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import BOX, DISC, Pose
from gustlab._kernels.vectors import clamp, dot, norm, perp, rotate, swapped, unit, unrotate

_TIE = 1e-9  # m. Of two parallel faces a's is used, whatever the rounding.


@inline
def contact_arms(a: Pose, b: Pose, point: Vec) -> tuple[Vec, Vec]:
    """From each centre of mass to the point that the contact's gap is measured from.

    A disc touches with ever new material, so for a disc that is its centre.
    """
    arm_a = Vec(0.0, 0.0) if is_round(a) else point - a.position
    arm_b = Vec(0.0, 0.0) if is_round(b) else point - b.position
    return arm_a, arm_b


@kernel
def time_to_corner(sim: Sim, contact: Contact, a: Pose, b: Pose) -> float:  # noqa: ARG001
    """When a disc that lies on a face will have passed its end, at its present speed."""
    if is_round(a) == is_round(b) or contact.face == ROUND:
        return math.inf
    box, disc = (b, a) if is_round(a) else (a, b)
    tangent = perp(contact.normal)
    speed = dot(disc.velocity - point_velocity(box, disc.position), tangent)
    along = abs(unrotate(tangent, box.axis) * box.shape.half)
    ahead = math.copysign(1.0, speed) * dot(disc.position - box.position, tangent)
    return (along.x + along.y - ahead + 1e-6) / abs(speed)


@inline
def collide(sim: Sim, pair: Pair, a: Pose, b: Pose, contact: Contact) -> None:  # noqa: ARG001
    """Fill in the contact's geometry, by the table of shape pairs."""
    if a.shape.type == DISC and b.shape.type == DISC:
        _disc_disc(a, b, contact)
    elif a.shape.type == BOX and b.shape.type == BOX:
        _box_box(a, b, contact)
    elif a.shape.type == BOX:
        _box_disc(a, b, contact, FACE_OF_A)
    else:
        _box_disc(b, a, contact, FACE_OF_B)


@inline
def _disc_disc(a: Pose, b: Pose, contact: Contact) -> None:
    offset = b.position - a.position
    distance = norm(offset)
    normal = unit(offset, distance)
    gap = distance - a.shape.half.x - b.shape.half.x
    contact.count, contact.feature, contact.face, contact.normal = 1, 0, ROUND, normal
    contact.first.position = a.position + normal * (a.shape.half.x + 0.5 * gap)
    contact.first.gap = gap


@kernel
def _box_disc(box: Pose, disc: Pose, contact: Contact, face: int) -> None:
    centre = unrotate(disc.position - box.position, box.axis)
    outside = abs(centre) - box.shape.half
    side = Vec(math.copysign(1.0, centre.x), math.copysign(1.0, centre.y))
    contact.face = face
    if outside.x > 0.0 and outside.y > 0.0:
        distance = norm(outside)
        outward = unit(outside, distance) * side
        contact.face = ROUND
    elif outside.x > outside.y:  # A centre inside the box leaves by the nearest face too.
        distance, outward = outside.x, Vec(side.x, 0.0)
    else:
        distance, outward = outside.y, Vec(0.0, side.y)
    outward = rotate(outward, box.axis)
    contact.count, contact.feature = 1, 0
    contact.normal = outward if face == FACE_OF_A else -outward
    # On the disc's rim, so that it rolls on its true radius.
    contact.first.position = disc.position - outward * disc.shape.half.x
    contact.first.gap = distance - disc.shape.half.x


@inline
def widest_face(box: Pose, other: Pose) -> tuple[float, int]:
    """Of this box's faces, the gap to the other box and number of the one with the largest gap."""
    offset = unrotate(other.position - box.position, box.axis)
    turn = abs(unrotate(other.axis, box.axis))
    gap = (
        abs(offset)
        - box.shape.half
        - (turn * other.shape.half.x + swapped(turn) * other.shape.half.y)
    )
    if gap.x > gap.y:
        return gap.x, 0 if offset.x > 0.0 else 2
    return gap.y, 1 if offset.y > 0.0 else 3


@inline
def face_of(box: Pose, face: int) -> tuple[Vec, float, float]:
    """Outward normal, distance from the centre and half length. Faces count from +x, leftwards."""
    sign = 1.0 if face < 2 else -1.0
    if face & 1:
        return perp(box.axis) * sign, box.shape.half.y, box.shape.half.x
    return box.axis * sign, box.shape.half.x, box.shape.half.y


@kernel
def _box_box(a: Pose, b: Pose, contact: Contact) -> None:
    """Take the face that separates the boxes best, and the other's edge that most opposes it."""
    gap_a, face_a = widest_face(a, b)
    gap_b, face_b = widest_face(b, a)
    flipped = gap_b > gap_a + _TIE
    box, other, face = (b, a, face_b) if flipped else (a, b, face_a)
    normal = unrotate(face_of(box, face)[0], other.axis)
    upright = abs(normal.x) > abs(normal.y)
    edge = 2 * ((normal.x if upright else normal.y) >= 0.0) + (not upright)
    feature = 4 * edge + face if flipped else 4 * face + edge
    clip_faces(a, b, contact, feature, FACE_OF_B if flipped else FACE_OF_A)


@inline
def clip_faces(a: Pose, b: Pose, contact: Contact, feature: int, owner: int) -> None:
    """Clip one box's edge to the face of the `owner`. A feature is 4·(a's face) + b's."""
    flipped = owner == FACE_OF_B
    box, other = (b, a) if flipped else (a, b)
    normal, height, width = face_of(box, feature & 3 if flipped else feature >> 2)
    outward, depth, length = face_of(other, feature >> 2 if flipped else feature & 3)

    # In the face's frame: x is the height above the box's centre, y runs along the face.
    falling = unrotate(outward, normal)
    middle = unrotate(other.position - box.position, normal) + falling * depth
    start = clamp(middle.y + falling.x * length, -width, width)
    end = clamp(middle.y - falling.x * length, -width, width)
    contact.count = 2 if end - start >= GRAZE else 0
    if flipped:
        start, end = end, start
    slope = -falling.y / falling.x
    first = Vec(middle.x + (start - middle.y) * slope, start)
    second = Vec(middle.x + (end - middle.y) * slope, end)

    contact.feature, contact.face, contact.normal = feature, owner, -normal if flipped else normal
    contact.first.position = box.position + rotate(first, normal)
    contact.second.position = box.position + rotate(second, normal)
    contact.first.gap, contact.second.gap = first.x - height, second.x - height
