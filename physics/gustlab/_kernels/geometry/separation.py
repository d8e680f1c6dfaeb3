"""A contact point's gap as a smooth function of its bodies' poses, for any kinds of shape.

The gap is measured between a point of each body: along the line that joins them, or along the
normal of a face, which turns with its body. A disc touches with ever new material, so its point
is its centre, and its radius a constant that drops out. So it is with an arc of a track under a
straight face. An arc under a point is a face whose normal also turns as that point moves along.
"""

from gustlab._kernels.constants import CLING, FACE_OF_A, FACE_OF_B, ROUND, STILL_SPEED
from gustlab._kernels.contact_state import Contact, Separation
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.paths import point_velocity
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import TRACK, Pose
from gustlab._kernels.vectors import cross, dot


@inline
def contact_arms(a: Pose, b: Pose, point: Vec) -> tuple[Vec, Vec]:
    """From each centre of mass to the point that the gap is measured from."""
    arm_a = Vec(0.0, 0.0) if is_round(a) else point - a.position
    arm_b = Vec(0.0, 0.0) if is_round(b) else point - b.position
    return arm_a, arm_b


@inline
def sliding_speed(contact: Contact, a: Pose, b: Pose) -> float:
    """Of b's face along a's, in the direction perp(normal). Zero unless they lie flat and slip."""
    if contact.count != 2 or abs(contact.first.gap - contact.second.gap) > CLING:
        return 0.0
    point = contact.first.position
    speed = cross(contact.normal, point_velocity(b, point) - point_velocity(a, point))
    return speed if abs(speed) > STILL_SPEED else 0.0


@inline
def start_separation(gauge: Separation, contact: Contact, number: int, a: Pose, b: Pose) -> None:
    """Set it up for one of the contact's points, at the poses for which that was found."""
    point = point_of(contact, number)
    gauge.arm_a, gauge.arm_b = contact_arms(a, b, point.position)
    gauge.curvature = 0.0
    if contact.curvature != 0.0:
        _follow_arc(gauge, contact, a, b)
    from_a, from_b = point.position - a.position, point.position - b.position
    gauge.span = (from_a - gauge.arm_a) - (from_b - gauge.arm_b)
    gauge.normal, gauge.gap, gauge.face = contact.normal, point.gap, contact.face
    clipped = contact.second_clipped if number else contact.first_clipped
    if clipped and sliding_speed(contact, a, b) != 0.0:
        gauge.face = FACE_OF_A + FACE_OF_B - contact.face  # as a table's edge under a sliding box
    if contact.face == ROUND and dot(gauge.span, contact.normal) <= 0.0:
        gauge.face = FACE_OF_A  # Centres that coincide give no line to follow.


@inline
def _follow_arc(gauge: Separation, contact: Contact, a: Pose, b: Pose) -> None:
    if contact.face == FACE_OF_A and a.shape.type == TRACK:
        gauge.curvature, gauge.arm_a = contact.curvature, b.position - a.position + gauge.arm_b
    elif contact.face == FACE_OF_A:
        gauge.arm_b += contact.normal / contact.curvature
    elif b.shape.type == TRACK:
        gauge.curvature, gauge.arm_b = contact.curvature, a.position - b.position + gauge.arm_a
    else:
        gauge.arm_a -= contact.normal / contact.curvature
