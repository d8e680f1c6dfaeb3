"""A hand: it draws a point of a body towards the pointer, with a limited strength."""

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.joints.primitives import add_motor_row, add_offset_row
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import DRIVE, Constraints, Stride, spans
from gustlab._kernels.vectors import dot, linear, norm, perp, rotate

_RATE = 15.0  # 1/s at which the held point closes the distance to the pointer
_STRENGTH = 200.0  # m/s²: the most that it accelerates the body, so that it cannot crush a scene
_GRIP = 1.0  # m/s², times mass and reach: the friction that stops a held body from swinging


@kernel
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    ends = held, pointer = attachments[joint.first], attachments[joint.last]
    body = strides[held.body]
    span, _ = spans(body, held.anchor, strides[pointer.body], pointer.anchor)
    aim = span * min(_RATE, joint.speed / norm(span))
    velocity = linear(body.velocity) + perp(rotate(held.anchor, body.axis)) * body.velocity.z
    # A damper that has just the hand's strength at the present lag pulls the way that the point
    # lags. Limits on x and y alone would pull at 45° on whatever cannot follow.
    strength, lag = _STRENGTH * body.mass, max(norm(aim - velocity), 0.1 * STILL_SPEED)
    for axis in (Vec(1.0, 0.0), Vec(0.0, 1.0)):
        row = add_offset_row(out, strides, ends, DRIVE, axis)
        row.carried, row.damping = -dot(aim, axis), strength / lag
        row.least, row.most = -strength, strength
    add_motor_row(out, strides, ends, 0.0, _GRIP * body.mass * body.reach)
