"""The hinge: it pins two points together. It may have a motor or brake, a spring and stops."""

from gustlab._kernels.joints.primitives import (
    add_motor_row,
    add_pin_rows,
    add_turn_row,
    has_stops,
    rim_of,
)
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import ELASTIC, ONE_SIDED, Constraints, Stride
from gustlab._kernels.schedule import Clock, is_constant, mean_factor


@kernel
def add_rows(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    clock: Clock,
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    add_pin_rows(out, strides, ends)
    if joint.torque > 0.0:
        factor = 1.0 if is_constant(joint.schedule) else mean_factor(clock, joint.schedule)
        add_motor_row(out, strides, ends, joint.speed * factor, joint.torque)
    rim = rim_of(strides, ends)
    if joint.stiffness + joint.damping > 0.0:
        row = add_turn_row(out, strides, ends, ELASTIC, rim, joint.rest_angle)
        row.stiffness, row.damping = joint.stiffness / rim**2, joint.damping / rim**2
    if has_stops(joint):
        add_turn_row(out, strides, ends, ONE_SIDED, rim, joint.low)
        add_turn_row(out, strides, ends, ONE_SIDED, -rim, joint.high)
