"""An exact fit passes: a corner that a body would miss, but for `TOUCH`, does not stop it.

Near a corner, many directions separate two parts to within that tolerance. If they do not
approach along one of them, they are passing each other.
"""

from gustlab._kernels.constants import CLING, ROUND, STILL_SPEED, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.features import Placed, seen_from
from gustlab._kernels.geometry.paths import point_velocity
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes import convex
from gustlab._kernels.shapes.disc import is_round, rolling_radius
from gustlab._kernels.shapes.state import Edge, Pose
from gustlab._kernels.vectors import cross, dot, norm, unrotate


@kernel
def is_grazing(edges: Table[Edge], a: Placed, b: Placed, contact: Contact) -> bool:
    """Whether the contact's points approach, and yet the parts would pass."""
    approach, velocity = STILL_SPEED, Vec(0.0, 0.0)
    for number in range(contact.count):
        point = point_of(contact, number)
        moving = _outline_velocity(b[0], point.position) - _outline_velocity(a[0], point.position)
        if point.gap < CLING and -dot(moving, contact.normal) > approach:
            approach, velocity = -dot(moving, contact.normal), moving
    if approach == STILL_SPEED:
        return False
    if contact.face == ROUND:
        radii = rolling_radius(a[0]) + rolling_radius(b[0])
        sine = abs(cross(velocity, contact.normal)) / norm(velocity)
        return (radii + contact.first.gap) * sine > radii - TOUCH  # at their closest
    return contact.count == 2 and (
        _passes(edges, a, b, velocity) or _passes(edges, b, a, -velocity)
    )


@inline
def _outline_velocity(pose: Pose, point: Vec) -> Vec:
    return pose.velocity if is_round(pose) else point_velocity(pose, point)


@kernel
def _passes(edges: Table[Edge], part: Placed, other: Placed, velocity: Vec) -> bool:
    """Whether the other, at this relative velocity, stays beyond one of the part's faces."""
    offset, turn = seen_from(part[0], other[0])
    velocity = unrotate(velocity, part[0].axis)
    for number in range(part[1].count):
        side = convex.face(edges, part[1], number)
        parting = dot(velocity, side[0]) > -STILL_SPEED
        if parting and convex.gap_from_face(edges, side, other[1], offset, turn) > -TOUCH:
            return True
    return False
