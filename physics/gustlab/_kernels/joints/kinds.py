"""The one place that lists the kinds of joint."""

from gustlab._kernels.joints import hand, hinge, rod, rope, spring
from gustlab._kernels.joints.state import (
    HINGE,
    ROD,
    ROPE,
    ROWS_AN_ATTACHMENT,
    SPRING,
    Attachment,
    Joint,
)
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import Constraints, Stride


@inline
def add_joint_rows(
    out: Constraints, strides: Table[Stride], joint: Joint, attachments: Table[Attachment]
) -> None:
    """Add the joint's rows for these strides: the same number of rows and terms for any stride."""
    out.source = ROWS_AN_ATTACHMENT * joint.first
    if joint.type == ROD:
        rod.add_rows(out, strides, joint, attachments)
    elif joint.type == ROPE:
        rope.add_rows(out, strides, joint, attachments)
    elif joint.type == SPRING:
        spring.add_rows(out, strides, joint, attachments)
    elif joint.type == HINGE:
        hinge.add_rows(out, strides, joint, attachments)
    else:
        hand.add_rows(out, strides, joint, attachments)
