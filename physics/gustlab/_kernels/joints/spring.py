"""The spring, with a damper beside it."""

from gustlab._kernels.joints.primitives import add_distance_row
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import ELASTIC, Constraints, Stride


@inline
def add_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    row = add_distance_row(out, strides, ends, ELASTIC, joint.length)
    row.stiffness, row.damping = joint.stiffness, joint.damping
