"""The hinge: it pins two points together, and may have a motor or brake."""

from gustlab._kernels.joints.primitives import add_motor_row, add_offset_row
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.rows import RIGID, Constraints, Stride


@inline
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    add_offset_row(out, strides, ends, RIGID, Vec(1.0, 0.0))
    add_offset_row(out, strides, ends, RIGID, Vec(0.0, 1.0))
    if joint.torque > 0.0:
        add_motor_row(out, strides, ends, joint.speed, joint.torque)
