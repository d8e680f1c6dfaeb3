"""A contact point's gap as a smooth function of its bodies' poses, for any kinds of shape.

The gap is measured between a point of each body: along the line that joins them, or along the
normal of a face, which turns with its body. A disc touches with ever new material, so its point
is its centre, and its radius a constant that drops out. So it is with an arc of a track under a
straight face. An arc under a point is a face whose normal also turns as that point moves along.
"""

from gustlab._kernels.constants import FACE_OF_A, ROUND
from gustlab._kernels.contact_state import Contact, Separation
from gustlab._kernels.contacts import point_of
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import TRACK, Pose
from gustlab._kernels.vectors import dot


@inline
def contact_arms(a: Pose, b: Pose, point: Vec) -> tuple[Vec, Vec]:
    """From each centre of mass to the point that the gap is measured from."""
    arm_a = Vec(0.0, 0.0) if is_round(a) else point - a.position
    arm_b = Vec(0.0, 0.0) if is_round(b) else point - b.position
    return arm_a, arm_b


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
