"""The rod: it keeps the distance between its anchors."""

from gustlab._kernels.joints.primitives import add_distance_row, add_length
from gustlab._kernels.joints.state import Attachment, Joint
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import RIGID, Constraints, Stride
from gustlab._kernels.schedule import Clock


@inline
def add_rows(
    out: Constraints,
    strides: Table[Stride],
    joint: Joint,
    attachments: Table[Attachment],
    clock: Clock,
) -> None:
    ends = attachments[joint.first], attachments[joint.last]
    add_length(add_distance_row(out, strides, ends, RIGID, -1.0), joint, clock)
